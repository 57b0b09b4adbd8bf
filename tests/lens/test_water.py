"""The water is one surface: necks, runners, rivulets, film and the wiper's wave, as they are drawn."""

import numpy as np
import pytest

from lensrain import LensRain

from .. import glhost, scenes
from ..rains import ASPECT, profile, run, still, wet

GREY = scenes.plain(0.8)
RIMMED = {"name": "cockpit", "glass": (), "rim": 1, "rim_width": 1, "crescent": 0, "variety": 0}
# The last two make it a crowd, which is joined.
TOUCHING = (0.46, 0.5, 0.1), (0.54, 0.5, 0.09), (0.1, 0.5, 0.32), (0.9, 0.5, 0.32)
SMOOTH = {"stutter": 0, "beads": 0, "evaporation": 0, "shutter": 0, "rivulets": 0}
# With these settings all water shows the frame's centre.
SILHOUETTE = {
    "name": "cockpit",
    "glass": (),
    "refraction": 0,
    "pull": 1,
    "rim": 0,
    "crescent": 0,
    "variety": 0,
    "bokeh": 0,
}


def cover(rained_on, rain):
    """Where there is water, for a SILHOUETTE. The centre is white, so keep the water away from it."""
    scene = scenes.plain(0.0)
    scene[scenes.distance(0.5, 0.5) < 0.12] = 1
    return (rained_on(scene, rain)[..., 0] > 0.3) & (scene[..., 0] == 0)


def test_blurred_drops_that_touch_share_a_neck_with_no_outline_across_it(rained_on):
    picture = rained_on(GREY, still(*TOUCHING, merging=0, defocus=0.005, **RIMMED))
    assert picture[180, 295:345, 0].min() > 0.7
    assert picture[180, 255:275, 0].min() < 0.4  # The outline around both is there.


def test_with_no_joining_outlines_cross(gl):
    rain = still(*TOUCHING, joining=0, merging=0, defocus=0.005, **RIMMED)
    assert glhost.rained_on(GREY, rain)[180, 295:345, 0].min() < 0.4


@pytest.mark.parametrize("speed", [0, 80], ids=["down", "blown sideways"])
def test_a_runner_lies_along_its_path_and_is_blunt_at_both_ends(rained_on, speed):
    changes = {"slide_radius": 0.02 * (not speed), "airflow_y": 0.2, "run_speed": 0.04, "stretch": 1.5}
    rain = still((0.72, 0.2, 0.05), **SILHOUETTE, **SMOOTH, **changes)
    run(rain, 0.8, speed=speed)
    wet_pixels = cover(rained_on, rain)
    widths = wet_pixels.sum(axis=0 if speed else 1)
    widths = widths[widths > 0]
    tail, head = widths[: len(widths) // 2].sum(), widths[-(len(widths) // 2) :].sum()
    assert len(widths) > 1.5 * widths.max()
    assert tail < head < 1.2 * tail


def test_a_merged_drop_stays_lobed(rained_on):
    def roundness(lobes):
        changes = SILHOUETTE | {"variety": 1, "slide_radius": 0, "lobes": lobes}
        rain = still((0.2, 0.5, 0.07), (0.26, 0.5, 0.05), **changes)
        run(rain, 3)
        rows, columns = cover(rained_on, rain).nonzero()
        return len(rows) / (np.pi * np.hypot(rows - rows.mean(), columns - columns.mean()).max() ** 2)

    assert roundness(1) < 0.75 < 0.9 < roundness(0)


def test_a_rivulet_is_long_thins_and_ends_as_beads(rained_on):
    rain = still((0.2, 0.05, 0.03), **SILHOUETTE, run_speed=0.3, stutter=0.2, lifetime=40, evaporation=0)
    run(rain, 1.9)
    fresh = cover(rained_on, rain)[40:180].sum(axis=1)
    run(rain, 8)
    thinned = cover(rained_on, rain)[40:180].sum(axis=1)
    beads = run(rain, 7)
    left = cover(rained_on, rain)[40:180].sum(axis=1)
    assert (fresh > 0).mean() > 0.95 and len(fresh) > 8 * np.median(fresh)
    assert thinned.sum() < 0.9 * fresh.sum()
    assert len(beads) >= 3 and 0 < (left > 0).mean() < 0.5


def test_a_rivulet_meanders(gl):
    rain = still((0.2, 0.05, 0.028), **SILHOUETTE, beads=0)
    run(rain, 2.5)
    rows, columns = cover(glhost.rained_on, rain).nonzero()
    assert np.ptp([columns[rows == row].mean() for row in np.unique(rows)]) > 4


def test_a_fading_drop_shrinks_before_it_turns_clear():
    def last_quarter(shrink):
        rain = still((0.5, 0.5, 0.02), name="tv_replay", lifetime=2, evaporation=0, shrink=shrink)
        frames = np.concatenate([run(rain, 1 / 60, 60) for _ in range(150)])
        return frames[frames["opacity"] < 0.5]["radius"]

    assert last_quarter(1).max() < 0.011
    assert last_quarter(0).min() == pytest.approx(0.02)


@pytest.mark.parametrize("cause", ["splash", "downpour"])
def test_a_film_warps_the_scene_and_keeps_detail_finer_than_the_small_copy(rained_on, cause):
    """The bars are as wide as the small copy's texels, and would be a flat grey in it."""
    scene = scenes.plain(1.0) * ((np.indices((360, 640))[1] + 2) // 5 % 2)[..., None]
    rain = LensRain(
        profile("cockpit", rate=0, speck_rate=0, film=0.8, ripple=0.3),
        intensity=4 * (cause != "splash"),
        seed=2,
    )
    rain.splash(2 * (cause == "splash"))
    run(rain, 0.15 if cause == "splash" else 2)
    middle = np.s_[230:290, 270:370, 0]
    picture = rained_on(scene, rain)[middle]
    assert (abs(picture - scene[middle]) > 0.5).mean() > 0.1
    assert picture.std() > 0.25


def test_a_film_tears_into_drops_and_is_gone(rained_on):
    def changed():
        return (abs(rained_on(scene, rain) - scene)[200:340, 160:480] > 0.03).mean()

    scene = np.random.default_rng(1).random((360, 640, 1)).repeat(3, axis=2)
    rain = LensRain(profile("cockpit", rate=0, speck_rate=0, film=0.8), intensity=4, seed=1)
    run(rain, 2)
    before, flooded = len(rain.drops), changed()
    rain.intensity = 0
    assert len(run(rain, 2)) > before + 50
    assert flooded > 0.7 > 0.3 > changed()


@pytest.mark.parametrize("ridge", [0, 0.7])
def test_the_wiper_pushes_a_wave_ahead_of_it(rained_on, ridge):
    drops = [(x, y, 0.008) for x in np.arange(0.1, 0.4, 0.05) for y in np.arange(0.1, 0.9, 0.04)]
    rain = still(*drops, wipe_ridge=ridge, wipe_streaks=0, slide_radius=0, crescent=0)
    rain.wipe()
    run(rain, 0.3)  # The blade is upright, half way through its sweep.
    rain.update(1 / 31)  # The drops are drawn one step behind.
    scene = scenes.ramps()
    columns = (abs(rained_on(scene, rain) - scene).max(axis=2) > 0.01)[60:300].mean(axis=0)
    assert (columns[310:335].max() > 0.8) == bool(ridge)
    assert columns[:300].max() == columns[380:].max() == 0


def test_a_veil_lifts_the_shadows_and_a_wiper_cuts_through_it(gl):
    scene = np.where(scenes.places()[1][..., None] < 0.5, scenes.plain(0.8), 0.05)
    rain = LensRain(profile("cockpit", rate=0, speck_rate=0, veil=0.06, wipe_streaks=0), seed=1)
    rain.soak()
    assert 0.02 < (glhost.rained_on(scene, rain) - scene)[250:330, 150:490].mean() < 0.1
    rain.intensity = 0
    rain.wipe()
    run(rain, 0.3)
    added = (glhost.rained_on(scene, rain) - scene)[250:330]
    assert abs(added[:, 150:300]).max() < 0.002 < 0.015 < added[:, 380:490].mean()


def test_at_racing_speed_a_windscreen_streams_up_and_outward():
    rain = wet("cockpit", speed=70)
    before, after = rain.drops, run(rain, 0.1)
    _, i, j = np.intersect1d(before["id"], after["id"], return_indices=True)
    up, aside = before["y"][i] - after["y"][j], (after["x"][j] - before["x"][i]) * ASPECT
    fast = np.hypot(up, aside) > 0.02
    assert fast.sum() > 20
    assert (up[fast] > 0).mean() > 0.95
    assert np.corrcoef(aside[fast], before["x"][i][fast])[0, 1] > 0.7
