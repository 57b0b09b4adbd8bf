"""The four stock cameras keep the character that the article gives them."""

import math

import numpy as np
import pytest

from lensrain import LensRain, Profile

from ..rains import ASPECT, STOCK, cover, moves, run, still, wet


def test_third_person_has_a_medium_number_of_small_drops():
    drops = run(LensRain(seed=1), 8, fps=1, speed=50)
    assert 40 < len(drops) < 200
    assert np.median(drops["radius"]) < 0.015
    assert cover(drops) < 0.06


def test_a_plume_splatters_the_lens_at_once():
    rain = wet(speed=50)
    before = len(rain.drops)
    assert len(run(rain, 0.4, speed=50, spray=1)) > 1.6 * before


@pytest.mark.parametrize("seed", range(3))
def test_the_windscreen_at_rest_has_specks_many_middle_sizes_and_a_few_giants(seed):
    rain = LensRain("cockpit", seed=seed)
    radius = run(rain, 14, fps=1)["radius"]
    assert (radius < 0.005).sum() > 1500
    assert ((radius >= 0.006) & (radius <= 0.012)).sum() >= 150
    giants = [(run(rain, 1, fps=1)["radius"] > 0.025).sum() for _ in range(4)]
    assert 1 <= np.mean(giants) < 15


@pytest.mark.parametrize("speed", [40, 60, 80])
def test_the_windscreen_streams_upward_from_half_its_top_speed(speed):
    rain = wet("cockpit", speed=speed)
    _, moved = moves(run(rain, 1, speed=speed), run(rain, 0.2, speed=speed))
    assert (moved.imag < -0.01).sum() > 10 + 10 * (moved.imag > 0.01).sum()


@pytest.mark.parametrize("speed", [0, 30, 60, 80, 120])
def test_bike_mounted_has_more_bigger_faster_shorter_lived_and_more_opaque_drops(speed):
    def measure(name):
        rain, rows = LensRain(name, seed=5), []
        run(rain, 4, fps=1, speed=speed)
        for _ in range(6):
            drops = run(rain, 0.5, fps=2)
            pace = abs(moves(drops, run(rain, 0.1))[1]).mean()
            rows.append(
                [len(drops), drops["radius"].mean(), pace, -drops["age"].mean(), drops["opacity"].mean()]
            )
            rows[-1].append(cover(drops))
        return np.mean(rows, axis=0)

    bike, chase = measure("bike_mounted"), measure("third_person")
    assert (bike > chase).all(), (bike, chase)
    assert bike[0] >= 1.5 * chase[0]
    assert bike[-1] >= 0.2


def test_tv_drops_stand_still_at_any_speed():
    rain = wet("tv_replay")
    before = rain.drops
    start, moved = moves(before, run(rain, 3, speed=80))
    assert len(start) > 15
    assert abs(moved).max() == 0


@pytest.mark.parametrize("fov", [90, 60, 30, 8])
def test_tv_drops_follow_the_zoom(fov):
    rain = still((0.3, 0.4, 0.02), name="tv_replay")
    rain.update(0, fov_deg=fov)
    expected = 0.02 * math.tan(math.radians(30)) / math.tan(math.radians(fov / 2))
    assert rain.drops[["x", "y", "radius"]].tolist() == [pytest.approx((0.3, 0.4, expected))]


def test_a_zoom_changes_only_how_drops_are_drawn():
    zoomed, wide = wet("tv_replay"), wet("tv_replay")
    run(zoomed, 2, fov_deg=6)
    zoomed.update(0, fov_deg=60)
    assert np.array_equal(zoomed.drops, run(wide, 2))


@pytest.mark.parametrize("name", ["third_person", "cockpit", "bike_mounted"])
def test_other_cameras_ignore_the_zoom(name):
    rain = still((0.5, 0.5, 0.02), name=name)
    rain.update(0, fov_deg=20)
    assert rain.drops["radius"][0] == 0.02


@pytest.mark.parametrize("name", STOCK)
def test_a_cut_finds_the_new_lens_as_wet_as_the_weather(name):
    counts = []
    for seed in range(2):
        cut = LensRain(Profile(), seed=seed)
        cut.update(0, speed=40)
        cut.profile = name
        waited = run(LensRain(name, seed=seed), 1.5 * cut.profile.lifetime // 2 * 2 + 2, fps=0.5, speed=40)
        counts.append((len(cut.drops), len(waited)))
    at_cut, after_waiting = np.sum(counts, axis=0)
    assert at_cut == pytest.approx(after_waiting, rel=0.3)


def test_a_cut_in_dry_weather_is_dry_and_the_same_profile_is_no_cut():
    rain = wet()
    before = rain.drops
    rain.profile = "Third Person"
    assert np.array_equal(rain.drops, before)
    rain.intensity = 0
    rain.profile = "cockpit"
    assert len(rain.drops) == 0


def test_retuning_keeps_the_water():
    rain = wet()
    before = rain.drops
    rain.retune("bike_mounted")
    assert rain.profile == Profile.load("bike_mounted")
    assert np.array_equal(rain.drops["x"], before["x"])


def test_the_default_windscreen_covers_the_middle_and_not_the_top_corners():
    drops = wet("cockpit").drops
    assert (np.hypot(drops["x"] - 0.5, drops["y"] - 0.5) < 0.15).sum() > 15
    assert not ((abs(drops["x"] - 0.5) > 0.35) & (drops["y"] < 0.25)).any()


def test_rain_lands_only_on_the_games_own_glass():
    rain = LensRain("cockpit", seed=1)
    rain.glass = [(0.1, 0.9), (0.9, 0.9), (0.1, 0.1)]
    drops = run(rain, 4, fps=1)
    assert len(drops) > 50
    assert (drops["x"] < drops["y"] + 0.03).all()
    rain.profile = "third_person"
    assert (rain.drops["x"] > rain.drops["y"] + 0.1).any()


def test_drops_ride_on_the_glass_as_it_moves_and_turns():
    def placed(z):
        return np.column_stack([z.real / ASPECT, z.imag])

    def moved(z):
        return (z - 0.9 - 0.9j) * 1.1 * np.exp(0.3j) + 1.0 + 0.85j

    corners = np.array([0.4 + 0.3j, 1.3 + 0.3j, 1.4 + 0.9j, 0.3 + 0.9j])
    rain = still(name="cockpit")
    rain.glass = placed(corners)
    rain.add_drop(0.8 / ASPECT, 0.5, 0.01)
    rain.glass = placed(moved(corners))
    x, y = placed(np.array([moved(0.8 + 0.5j)]))[0]
    assert rain.drops[["x", "y", "radius"]].tolist() == [pytest.approx((x, y, 0.011))]
    rain.add_drop(0.5, 0.6, 0.02)
    assert rain.drops[["x", "y", "radius"]].tolist()[1] == pytest.approx((0.5, 0.6, 0.02))
