"""What a cut, a new seed, a rewind and drying the glass keep, and what they forget."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import LensRain

from .. import scenes, surfaces
from ..rains import profile, run, still, wet

LASTING = {"run_speed": 0, "evaporation": 0, "lifetime": 45}
SCENE = scenes.road((96, 54))


def is_clean(rain):
    return abs(surfaces.rained_on(SCENE, rain) - SCENE).max() < 1 / 255


@pytest.mark.parametrize(("away", "kept"), [(9, True), (11, False)])
def test_a_camera_keeps_its_water_for_ten_seconds_from_when_it_was_left_and_ages_it(away, kept):
    rain = still((0.5, 0.5, 0.02), **LASTING)
    first = rain.profile
    run(rain, 3, fps=1)
    rain.cut("tv_replay")
    run(rain, away - 4, fps=1)
    rain.cut("top_down")
    run(rain, 4, fps=1)
    rain.cut(first)
    assert rain.drops["age"].tolist() == pytest.approx([3 + away] * kept)


def test_every_stock_camera_can_keep_its_water_at_once_and_past_that_the_oldest_is_forgotten():
    cameras = [profile(rim=nth / 10, **LASTING) for nth in range(7)]
    rain = LensRain(intensity=0)
    for camera in cameras:
        rain.cut(camera)
        rain.add_drop(0.5, 0.5, 0.02)
    left = []
    for camera in (cameras[3], cameras[5], cameras[0]):
        rain.cut(camera)
        left.append(rain.drops["id"].tolist())
    assert left == [[3], [5], []]


def test_a_seed_that_is_assigned_keeps_the_water_and_decides_all_that_follows():
    def after(first_seed, seed):
        rain = LensRain(seed=first_seed)
        rain.add_drop(0.5, 0.5, 0.01)
        rain.seed = seed
        assert len(rain.drops) == 1
        rain.splash(0.2)
        return run(rain, 0.3)

    assert np.array_equal(after(1, 0), after(2, 0))
    assert not np.array_equal(after(1, 0), after(1, 3))


def test_without_a_seed_each_rain_is_different():
    assert not np.isin(wet(seed=None).drops["x"], wet(seed=None).drops["x"]).any()


@pytest.mark.parametrize(
    "wetting",
    [
        LensRain.splash,
        LensRain.cut,
        lambda rain: run(rain, 1, spray=1),
        lambda rain: (rain.add_drop(0.5, 0.2, 0.06), run(rain, 1)),
    ],
    ids=["film", "a cut that is due", "mist", "rivulet"],
)
def test_clear_takes_away_every_kind_of_water(wetting):
    rain = LensRain(profile(mist=1, rivulets=1), seed=1)
    wetting(rain)
    rain.clear()
    rain.update(0)
    assert is_clean(rain)


def test_a_soak_replaces_the_water_that_was_there():
    rain = still((0.5, 0.5, 0.02), **LASTING)
    rain.soak()
    assert not len(rain.drops)


@pytest.mark.parametrize("add", [lambda rain: rain.add_drop(0.5, 0.5, 0.1), LensRain.splash])
def test_water_that_is_added_straight_after_a_cut_is_fresh(add):
    plain, cut = still(), still()
    cut.cut()
    for rain in (plain, cut):
        add(rain)
        rain.update(0)
    assert len(cut.drops) == len(plain.drops) > 0 and cut.drops["age"].max() < 0.01


def test_assigning_a_profile_wets_it_in_the_weather_of_the_last_update():
    rain = LensRain(seed=1)
    rain.profile = "tv_replay"
    rain.update(0, sheltered=True)
    assert len(rain.drops) > 10


def test_a_snapshot_holds_the_weather_and_the_axes_but_not_the_light_or_the_quality():
    held = {"intensity": 2, "wind": (1, 2, 3), "up": (0, 0, 1), "top_speed": 30, "seed": 5}
    own = {"sky": (0.1, 0.2, 0.3), "quality": "low", "scene_size": (32, 16)}
    rain = LensRain(lamps=[(0.5, 0.5, 1, 2, 3)], **own)
    rain.restore(LensRain("cockpit", **held).snapshot())
    assert {name: getattr(rain, name) for name in held | own} == held | own
    assert rain.profile == profile("cockpit") and len(rain.lamps) == 1


def test_a_snapshot_holds_the_layout_of_the_view():
    lean = glm.rotate(0.5, (0, 0, 1))
    live, replay = still((0.5, 0.3, 0.04), stutter=0, inertia=0), LensRain()
    live.update(0, view=np.array(lean * glm.translate((0, 0, 0.001))).T)
    replay.restore(live.snapshot())
    assert np.array_equal(*(run(rain, 0.5, view=np.array(lean).T) for rain in (live, replay)))


def test_a_roof_dims_the_sky_over_half_a_second_each_way_and_at_once_in_a_pause():
    def picture(*updates):
        rain = still((0.5, 0.5, 0.3), **LASTING)
        rain.sky = (1, 1, 1)
        for dt, sheltered in updates:
            rain.update(dt, sheltered=sheltered)
        return surfaces.rained_on(scenes.plain(0.1, (96, 54)), rain).mean()

    open_air, half, roofed = picture(), picture((0.25, True)), picture((2, True))
    assert open_air > half + 0.002 > roofed + 0.004
    for updates, expected in [
        ([(0.5, True)], roofed),
        ([(0, True)], roofed),
        ([(0.25, True), (0, True)], half),
        ([(2, True), (0.25, False)], half),
        ([(2, False), (0.25, True)], half),
        ([(2, True), (0, False)], open_air),
    ]:
        assert picture(*updates) == pytest.approx(expected, abs=1e-4)
