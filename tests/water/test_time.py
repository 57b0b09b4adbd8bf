"""Frame rates, pauses, drying, and going back."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import LensRain

from ..rains import STOCK, moves, path, run, still, wet


def assert_same(a, b):
    assert len(a) == len(b) > 0
    for field in a.dtype.names:
        np.testing.assert_allclose(a[field], b[field], atol=1e-7)


@pytest.mark.parametrize("name", STOCK)
def test_one_seed_gives_the_same_rain_at_any_frame_rate(name):
    def after_two_seconds(fps):
        rain = LensRain(name, seed=7)
        for frame in range(1, 2 * fps + 1):
            rain.update(1 / fps, speed=35 * frame / fps, spray=0.2)
        return rain.drops

    assert_same(after_two_seconds(30), after_two_seconds(60))
    assert_same(after_two_seconds(30), after_two_seconds(240))


def test_another_seed_gives_other_rain():
    assert not np.isin(wet(seed=1).drops["x"], wet(seed=2).drops["x"]).any()


@pytest.mark.parametrize("fps", [30, 60, 240])
def test_a_runner_moves_a_little_in_every_frame(fps):
    steps = abs(np.diff(path(still((0.5, 0.2, 0.05), stutter=0, beads=0), 1, fps)))[fps // 3 :]
    assert steps.min() > 0.9 * steps.max() > 0


def test_a_pause_freezes_everything():
    rain = wet("bike_mounted", speed=70)
    rain.wipe()
    before = run(rain, 0.15, 60)
    for _ in range(50):
        rain.update(0, speed=10, spray=1)
    assert np.array_equal(rain.drops, before)


def test_one_call_simulates_at_most_two_seconds():
    long, short = LensRain(seed=3), LensRain(seed=3)
    long.update(600)
    short.update(2)
    assert_same(long.drops, short.drops)
    assert 1.5 < long.drops["age"].max() <= 2


@pytest.mark.parametrize("name", STOCK)
def test_any_profile_dries_within_a_minute(name):
    rain = wet(name, spray=1)
    rain.splash()
    rain.intensity = 0
    assert len(run(rain, 60, fps=1)) == 0


def test_drops_land_at_random_intervals_and_at_the_profiles_rate():
    rain = still(name="tv_replay", rate=3, merging=0, lifetime=1)
    rain.intensity = 2
    last_id = [run(rain, 0.5, fps=2)["id"].max(initial=-1) for _ in range(200)]
    counts = np.diff(np.maximum.accumulate(last_id))
    # A Poisson count's variance equals its mean, which is 3 a second, at intensity 2, for half a second.
    assert counts.mean() == pytest.approx(3, rel=0.12)
    assert counts.var() == pytest.approx(3, rel=0.3)


def test_a_drop_fades_out_with_no_pop():
    rain, opacity = still((0.5, 0.5, 0.01)), []
    while len(drops := run(rain, 1 / 60, 60)):
        opacity.append(drops["opacity"][0])
    assert opacity[0] == pytest.approx(rain.profile.opacity)
    assert abs(np.diff([*opacity, 0])).max() < 0.03


def test_a_roof_stops_new_rain_while_the_old_water_runs_off():
    rain = wet(speed=60)
    before = rain.drops
    after = run(rain, 1, speed=60, sheltered=True)
    assert (after["radius"][after["id"] > before["id"].max()] < 0.012).all()  # Only beads are new.
    assert abs(moves(before, after)[1]).max() > 0.02
    assert len(run(rain, 8, fps=1, speed=60, sheltered=True)) == 0


def test_restoring_a_snapshot_replays_exactly_and_more_than_once():
    def play(rain):
        rain.splash()
        run(rain, 0.5, 60, spray=0.5)
        rain.profile = "third_person"
        return run(rain, 0.5, 60, speed=20)

    rain = wet("cockpit", speed=50)
    rain.wipe()
    then = run(rain, 0.25, 60)
    snapshot = rain.snapshot()
    first = play(rain)
    for _ in range(2):
        rain.intensity = 3
        rain.restore(snapshot)
        assert np.array_equal(rain.drops, then)
        assert np.array_equal(play(rain), first)


def test_the_view_alone_gives_the_same_rain_at_any_frame_rate():
    def after_a_second(fps):
        rain = LensRain("cockpit", seed=7)
        for frame in range(1, fps + 1):
            rain.update(1 / fps, view=glm.translate(glm.dvec3(0, -1, 60 * frame / fps)))
        return rain.drops

    assert_same(after_a_second(30), after_a_second(240))
