"""The game's own wipers, on a pane and on a 2D windscreen."""

import itertools

import numpy as np
import pytest

from lensrain import GlassRain, LensRain, Pane, Wiper

from .. import glhost, scenes, surfaces
from ..rains import ASPECT, profile, run, still
from .panes import ARC, RAKED, UPRIGHT, dome, dry, mesh, rained_on

GRID = [(x, y, -1) for x in np.arange(-0.553, 0.56, 0.05) for y in np.arange(-0.37, 0.38, 0.05)]
FROZEN = {"run_speed": 0, "lifetime": 45}


def spotted(wiper, **changes):
    return dry(Pane(UPRIGHT, wipers=[wiper]), *((at, 0.004) for at in GRID), **FROZEN | changes)


def in_arc(position, phase=1.0):
    arm = (position[:, 0] + 1j * (position[:, 1] + 0.4)) / (0.5 + 0.05j)
    share = np.angle(arm) / (np.pi - 2 * np.arctan(0.1))
    return (abs(arm) > 0.3) & (abs(arm) < 1) & (share > 0) & (share < phase)


def first_drops(glass):
    return glass.drops[glass.drops["id"] < len(GRID)]


def test_a_wipe_goes_out_and_back_and_clears_its_own_arc_alone():
    wiper = Wiper(*ARC)
    glass = spotted(wiper, wipe_ridge=0)
    glass.wipe()
    phases = [(glass.update(1 / 60), wiper.phase)[1] for _ in range(90)]
    assert max(phases) > 0.99 and phases[-1] == 0 and abs(np.diff(phases)).max() < 0.05
    assert first_drops(glass)["id"].tolist() == np.flatnonzero(~in_arc(np.array(GRID))).tolist()


def test_a_wipe_goes_on_from_where_the_game_left_the_arm():
    """A crank is half way through its time at phase 0.5, so 0.9 of the 1.2 seconds are left."""
    wiper = Wiper(*ARC)
    glass = spotted(wiper)
    wiper.phase = 0.5
    glass.update(0)
    glass.wipe()
    phases = [(glass.update(0.1), wiper.phase)[1] for _ in range(10)]
    assert phases[0] > 0.6 and np.argmax(phases) == 2 and phases[7] > 0 == phases[9]


@pytest.mark.parametrize(
    "phases", [[0.6], np.linspace(0, 0.6, 200), [0.3, 0.6, 0.1]], ids=["jump", "smooth", "back"]
)
@pytest.mark.parametrize("updates_between", [False, True])
def test_a_phase_that_the_game_sets_skips_no_water(phases, updates_between):
    wiper = Wiper(*ARC)
    glass = spotted(wiper, wipe_ridge=0)
    for wiper.phase in phases:
        if updates_between:
            glass.update(1 / 500)
    glass.update(0)
    assert wiper.phase == phases[-1]
    assert first_drops(glass)["id"].tolist() == np.flatnonzero(~in_arc(np.array(GRID), 0.6)).tolist()


@pytest.mark.parametrize(("interval", "cycles"), [(0, 0), (3, 2), (1.2, 6), (0.1, 13)])
def test_a_profile_wipes_at_an_interval_or_continuously(interval, cycles):
    wiper = Wiper(*ARC)
    glass = dry(Pane(UPRIGHT, wipers=[wiper]), wipe_interval=interval)
    far = [(glass.update(1 / 30), wiper.phase > 0.9)[1] for _ in range(250)]
    assert sum(key for key, _ in itertools.groupby(far)) == pytest.approx(cycles, abs=cycles > 9)


def test_the_blade_turns_about_its_pivot():
    wiper = Wiper(*ARC, inner=0.4)
    reach = np.hypot(0.5, 0.05)
    for wiper.phase, tip in ((0, ARC[1]), (0.5, (0, reach - 0.4, -1)), (1, ARC[2])):
        assert wiper.blade == pytest.approx(np.array([0.6 * np.array(ARC[0]) + 0.4 * np.array(tip), tip]))


def test_the_blade_follows_curved_glass():
    wiper = Wiper(*(dome(*np.array(at)) for at in ((0.0, -0.9), (0.7, -0.6), (-0.7, -0.6))))
    Pane(*mesh(dome)[:2], wipers=[wiper])
    for wiper.phase in np.linspace(0, 1, 9):
        assert np.linalg.norm(wiper.blade, axis=1) == pytest.approx((1, 1), abs=0.003)


def test_the_wave_is_left_at_the_end_of_the_stroke_and_runs_off():
    def left_over(ridge):
        wiper = Wiper(ARC[0], ARC[1], (0, 0.1, -1))
        glass = spotted(wiper, wipe_ridge=ridge)
        glass.wipe()
        drops = run(glass, 2.5)
        return drops[drops["id"] >= len(GRID)]["position"]

    left = left_over(1)
    assert (abs(left[:, 0] + 0.03) < 0.05).sum() >= 3 and not len(left_over(0))


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_stroke_neither_makes_nor_loses_water(by_hand):
    wiper = Wiper((0.1, -0.3, -1), (0.5, -0.25, -1), (-0.1, 0.05, -1))
    glass = spotted(wiper)
    volume = (glass.drops["radius"] ** 3).sum()
    if by_hand:
        for wiper.phase in (0.2, 0.6, 0.5, 1, 0):
            glass.update(0.1)
    else:
        glass.wipe()
    drops = run(glass, 2)
    assert len(first_drops(glass)) < len(GRID) - 40
    assert (drops["radius"] ** 3).sum() == pytest.approx(volume, rel=1e-6)


def test_wiped_water_lasts_no_longer_than_it_would_have():
    wiped, unwiped = (spotted(Wiper(ARC[0], ARC[1], (0, 0.1, -1)), lifetime=3) for _ in range(2))
    wiped.wipe()
    assert run(wiped, 1)["id"].max() >= len(GRID) == len(run(unwiped, 1))
    while len(run(unwiped, 0.1)):
        run(wiped, 0.1)
    assert not len(run(wiped, 0.3))


@pytest.mark.parametrize("interval", [0.6, 2])
def test_after_the_rain_the_glass_ends_dry_and_clean_with_the_wipers_running(gl, interval):
    pane = Pane(UPRIGHT, wipers=[Wiper(ARC[0], ARC[1], (0.2, 0.05, -1))])  # Its water runs back into its arc.
    glass = GlassRain([pane], profile("cockpit", wipe_interval=interval, lifetime=4), seed=1)
    glass.soak()
    glass.splash()
    glass.intensity = 0
    assert len(run(glass, 2, fps=1)) and not len(run(glass, 12, fps=1))
    scene = scenes.road()
    for _ in range(4):
        glass.update(0.3)
        assert abs(rained_on(scene, glass) - scene).max() < 1 / 255


def test_a_wipe_takes_away_the_rivulet_that_a_runner_left(gl):
    def trail(wipe):
        wiper, scene = Wiper(*ARC, inner=0), scenes.ramps()
        changes = {"rivulets": 1, "wipe_ridge": 0, "wipe_streaks": 0}
        glass = dry(Pane(UPRIGHT, wipers=[wiper]), ((0, 0.05, -1), 0.015), **changes)
        run(glass, 0.8)
        (_, y, _), wiper.phase = glass.drops["position"][0], wipe
        glass.update(0)
        above_runner = slice(round(180 - 312 * (y + 0.03)))
        return abs(rained_on(scene, glass) - scene)[above_runner].max()

    assert trail(0) > 0.05 and trail(1) < 1 / 255


def test_a_wipe_leaves_faint_arcs_that_dry(gl):
    scene = np.where(scenes.places()[1][..., None] < 0.4, scenes.plain(0.8), 0.1)
    glass = dry(Pane(UPRIGHT, wipers=[Wiper(*ARC)]), ((0, -0.1, -1), 0.004), wipe_ridge=0)
    glass.wipe()
    run(glass, 0.7)
    assert 3 / 255 < abs(rained_on(scene, glass) - scene).max() < 0.25
    run(glass, 6)
    assert abs(rained_on(scene, glass) - scene).max() < 1 / 255


def car(seed=4):
    wipers = [Wiper((x, -0.2, -1), (x + 0.5, -0.17, -0.96), (x, 0.1, -0.57)) for x in (-0.55, 0.1)]
    return GlassRain([Pane(RAKED, wipers=wipers)], profile("cockpit", wipe_interval=0.8), seed=seed), wipers


def test_the_rain_and_the_wipers_are_the_same_at_any_frame_rate():
    def after(fps):
        glass, wipers = car()
        return run(glass, 2, fps, speed=30), [wiper.phase for wiper in wipers]

    expected, phases = after(30)
    for fps in (5, 144):
        drops, own_phases = after(fps)
        assert np.array_equal(drops["id"], expected["id"])
        assert drops["position"] == pytest.approx(expected["position"], abs=1e-6)
        assert own_phases == pytest.approx(phases, abs=1e-6)


def test_a_snapshot_rewinds_the_water_and_the_wipers():
    glass, wipers = car()
    run(glass, 1, speed=30)
    snapshot, phase = glass.snapshot(), wipers[0].phase
    first = run(glass, 0.7, spray=1)
    for _ in range(2):
        glass.restore(snapshot)
        assert 0 < wipers[0].phase == phase
        assert np.array_equal(run(glass, 0.7, spray=1), first)


@pytest.mark.parametrize("renderer", [glhost, surfaces], ids=["gl", "surface"])
def test_a_2d_cockpit_has_the_same_wipers(gl, renderer):
    rain = still(
        (0.5, 0.5, 0.03), (0.1, 0.2, 0.03), (0.5, 0.93, 0.02), wipe_streaks=0, wipe_ridge=0, **FROZEN
    )
    rain.wipers = [wiper := Wiper((0.5, 1), (0.85, 0.95), (0.15, 0.95))]
    rain.wipe()
    run(rain, 0.3 + 1 / 30)
    assert wiper.blade[1] == pytest.approx((0.5, 1 - np.hypot(0.35 * ASPECT, 0.05)), abs=0.002)
    assert run(rain, 1.2)["id"].tolist() == [1, 2]
    scene = scenes.road()
    change = abs(renderer.rained_on(scene, rain) - scene)
    assert change[scenes.distance(0.5, 0.5) < 0.2].max() < 1 / 255 < 0.1 < change[60:85, 50:80].max()


def test_a_2d_wiper_follows_the_games_phase_and_a_snapshot():
    rain = LensRain("cockpit", seed=1)
    rain.wipers = [wiper := Wiper((0.5, 1), (0.85, 0.95), (0.15, 0.95))]
    rain.soak()
    snapshot, before = rain.snapshot(), len(rain.drops)
    wiper.phase = 0.5
    rain.update(0)
    right = rain.drops[rain.drops["x"] > 0.51]
    assert not (abs(abs((right["x"] - 0.5) * ASPECT + 1j * (1 - right["y"]) - 0.25 - 0.3j)) < 0.15).any()
    rain.wipers = ()
    rain.restore(snapshot)
    assert (rain.wipers, wiper.phase, len(rain.drops)) == ((wiper,), 0, before)


def test_a_wiper_that_was_taken_off_in_mid_stroke_goes_on_to_park():
    rain, wiper = LensRain(), Wiper((0.5, 1), (0.85, 0.95), (0.15, 0.95))
    rain.wipers = [wiper]
    rain.wipe()
    rain.update(0.3)
    rain.wipers = ()
    rain.wipers = [wiper]
    assert wiper.phase > 0.2
    rain.update(2)
    assert wiper.phase == 0


def test_a_snapshot_keeps_a_phase_that_was_just_assigned():
    wiper = Wiper(*ARC)
    glass = spotted(wiper)
    wiper.phase = np.float32(1.0000001)
    snapshot = glass.snapshot()
    expected = run(glass, 0.1)
    glass.restore(snapshot)
    assert np.array_equal(run(glass, 0.1), expected) and wiper.phase == 1
