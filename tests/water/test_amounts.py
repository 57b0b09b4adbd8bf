"""How many drops land, how large they are, and what a zoom and a merge make of them."""

import math

import numpy as np
import pytest
from pyglm import glm

from lensrain import LensRain

from ..rains import ASPECT, profile, run, still

# Drops stay just as they land.
INERT = {"run_speed": 0, "merging": 0, "evaporation": 0, "spread": 0, "film": 0, "mist": 0, "lifetime": 45}
NO_RAIN = {"rate": 0, "speck_rate": 0, "spray_rate": 0}


def landed_in_a_second(changes, intensity=1, **conditions):
    rain = LensRain(profile(**INERT | NO_RAIN | changes), seed=1, intensity=intensity)
    return run(rain, 1, fps=1, **conditions)


def looking(y):
    return glm.lookAt((0, 0, 0), (0, y, 0), (0, 0, 1))


@pytest.mark.parametrize(
    ("conditions", "share"),
    [
        ({"view": looking(1)}, 2.6),
        ({"view": looking(-1), "intensity": 4}, 4 / 6),
        ({"speed": 40}, 1 + 1.5 / 2),
        ({"speed": 40, "view": looking(1), "intensity": 0.5}, (2.6 + 1.5 / 2) / 2),
        ({"speed": -80}, 1 / 3),
    ],
)
def test_the_rain_that_lands_goes_with_the_way_that_the_lens_faces_and_travels(conditions, share):
    drops = landed_in_a_second({"rate": 4000, "headwind": 1.5}, **conditions)
    assert len(drops) == pytest.approx(4000 * share, rel=0.12)


@pytest.mark.parametrize("conditions", [{"intensity": 0}, {"intensity": 3, "speed": 80}, {"sheltered": True}])
def test_spray_brings_finer_drops_and_more_specks_whatever_the_rain(conditions):
    drops = landed_in_a_second({"spray_rate": 4000}, spray=0.5, **conditions)
    assert len(drops) == pytest.approx(2000, rel=0.1)
    assert np.percentile(drops["radius"], (0, 100)) == pytest.approx((0.75 * 0.01, 0.75 * 0.027), rel=0.02)
    specks = landed_in_a_second({"speck_rate": 1000}, spray=0.5, sheltered=True)
    assert len(specks) == pytest.approx(1500, rel=0.1)


@pytest.mark.parametrize(
    ("changes", "low", "high", "skew"),
    [
        *(({"rate": 4000, "size_skew": skew}, 0.01, 0.027, skew) for skew in (0, 1, 4)),
        ({"speck_rate": 4000}, 0.002, 0.008, 2),
    ],
)
def test_large_drops_are_rarer_by_a_power_of_their_radius(changes, low, high, skew):
    radius, sizes = landed_in_a_second(changes)["radius"], np.linspace(low, high, 1000)
    expected = np.cumsum(sizes**-skew) / np.sum(sizes**-skew)
    assert abs(np.sort(radius).searchsorted(sizes) / len(radius) - expected).max() < 0.035
    assert (radius.min(), radius.max()) == pytest.approx((low, high), rel=0.01)


def test_a_drops_size_its_place_and_its_life_have_nothing_to_do_with_each_other():
    rain = LensRain(profile(**INERT | NO_RAIN | {"rate": 4000, "lifetime": 3}), seed=1)
    drops = run(rain, 0.5)
    lasted = np.isin(drops["id"], run(rain, 1.5, sheltered=True)["id"])
    related = np.corrcoef([drops["x"], drops["y"], drops["radius"], lasted])
    assert abs(related[np.triu_indices(4, 1)][:-1]).max() < 0.1 < related[2, 3] < 0.6


@pytest.mark.parametrize("age", [lambda rain: run(rain, 2), LensRain.soak, LensRain.cut])
def test_a_glass_fills_up_to_its_share_of_the_limit_on_specks(age):
    triangle = ((0.2, 0.1), (1, 0.1), (1, 0.9))
    changes = {"speck_rate": 5000, "speck_limit": 2000, "glass": triangle, "rate": 600}
    rain = LensRain(profile(**INERT | changes), seed=1)
    age(rain)
    assert (rain.drops["radius"] <= 0.008).sum() == pytest.approx(0.32 * 2000, rel=0.2)


@pytest.mark.parametrize("fps", [30, 50])
def test_a_drops_age_counts_from_when_it_was_added(fps):
    rain = still((0.2, 0.5, 0.01))
    rain.update(0.51)
    rain.add_drop(0.8, 0.5, 0.01)
    assert rain.drops["age"] == pytest.approx((0.51, 0))
    assert run(rain, 0.4, fps)["age"] == pytest.approx((0.91, 0.4))


def test_a_drop_loses_area_at_a_steady_rate_that_goes_with_evaporation():
    def lost(evaporation, seconds):
        rain = still((0.3, 0.5, 0.004), (0.7, 0.5, 0.02), name="tv_replay", evaporation=evaporation)
        return run(rain, 0.5, fps=2)["radius"] ** 2 - run(rain, seconds, fps=1)["radius"] ** 2

    assert lost(0.25, 2) == pytest.approx([lost(1, 1)[0] / 2] * 2, rel=1e-3)


@pytest.mark.parametrize(("zoom_size", "fov", "growth"), [(0.5, 30, 1.468), (2, 90, 1 / 3), (1, 3.5, 14)])
def test_a_zoom_scales_drops_by_the_profiles_power_down_to_a_limit(zoom_size, fov, growth):
    rain = still((0.3, 0.4, 0.005), zoom_size=zoom_size, zoom_blur=1.3)
    rain.update(0, fov_deg=fov)
    assert rain.drops["radius"] == pytest.approx([0.005 * growth], rel=1e-3)


@pytest.mark.parametrize(("radius", "zoom"), [(0.01, 1.5), (0.01, 2.2), (0.01, 4), (0.03, 2)])
def test_zoomed_drops_thin_out_to_hide_at_most_a_quarter_of_the_glass_or_what_they_hid_before(radius, zoom):
    def hidden():
        return (np.pi * rain.drops["radius"] ** 2 * rain.drops["opacity"]).sum() / (ASPECT / 2)

    half = ((0, 0), (0.5, 0), (0.5, 1), (0, 1))
    rain = still(*[(0.25, 0.5, radius)] * 200, name="tv_replay", opacity=1, glass=half)
    before = hidden()
    rain.update(0, fov_deg=2 * math.degrees(math.atan(math.tan(math.radians(30)) / zoom)))
    assert 0.7 < hidden() / min(before * zoom**2, max(0.25, before)) < 1.001
    assert rain.drops["opacity"].max() > 0.8


@pytest.mark.parametrize("way", [1, 1j, 0.6 - 0.8j])
@pytest.mark.parametrize(("apart", "left"), [(0.024, [1]), (0.026, [0, 1])])
def test_at_half_merging_drops_must_half_overlap_and_the_larger_one_stays(way, apart, left):
    larger = (0.5 + apart * way.real / ASPECT, 0.5 + apart * way.imag, 0.03)
    assert run(still((0.5, 0.5, 0.02), larger, merging=0.5, slide_radius=0), 0.4)["id"].tolist() == left


def test_a_drop_that_grows_a_lobe_is_listed_once_and_stays_as_opaque():
    rain = still((0.5, 0.5, 0.06), (0.55, 0.5, 0.05), slide_radius=0, lobes=1, opacity=0.8)
    for _ in range(30):
        drops = run(rain, 1 / 100, 100)
        assert drops["id"].max() <= 1 and drops["opacity"][0] == pytest.approx(0.8)


def test_merged_drops_grow_no_larger_than_the_largest_that_can_be_added():
    rain = still((0.4, 0.5, 0.45), (0.6, 0.5, 0.45), **INERT | {"merging": 1})
    assert run(rain, 0.4)["radius"] == pytest.approx([0.5])


def test_a_merge_buys_an_old_drop_time_by_the_share_of_fresh_water():
    def life(second_at):
        rain = still((0.5, 0.5, 0.02), **INERT | {"merging": 1, "lifetime": 6})
        run(rain, second_at, fps=1)
        rain.add_drop(0.505, 0.5, 0.02)
        return second_at + sum(len(run(rain, 0.1, fps=10)) > 0 for _ in range(50)) / 10

    assert life(2) - life(0) == pytest.approx(1, abs=0.15)


def test_a_splash_throws_drops_in_proportion_to_both_strengths_and_from_its_own_glass():
    def thrown(strength, splash, left=0.0):
        rain = still(splash=splash, glass=((left, 0), (left + 0.4, 0), (left + 0.4, 1), (left, 1)))
        rain.splash(strength)
        return rain.drops

    usual, large = thrown(1, 1), thrown(2, 2)
    assert len(large) == 4 * len(usual)
    assert np.array_equal(thrown(2, 0.5), usual)
    assert thrown(1, 1, left=0.5)["x"] == pytest.approx(usual["x"] + 0.5)
    assert np.median(large["y"]) < np.median(usual["y"]) < 0.6
