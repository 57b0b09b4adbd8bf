"""One wiper in several rains, as with mud over rain."""

import numpy as np
import pytest

from lensrain import GlassRain, Pane, Wiper

from ..rains import profile, run
from .panes import ARC, UPRIGHT


def layers(*intervals):
    pane = Pane(UPRIGHT, wipers=[wiper := Wiper(*ARC)])
    rains = [GlassRain([pane], profile("cockpit", wipe_interval=interval), seed=1) for interval in intervals]
    for rain in rains:
        rain.update(0, speed=20)
        rain.add_drop((0, -0.1, -1), 0.003)
    return wiper, rains


def play(rains, seconds, fps=30):
    for frame in range(round(seconds * fps)):
        for rain in rains[:: (-1) ** frame]:  # In either order.
            rain.update(1 / fps)
    return [rain.drops for rain in rains]


@pytest.mark.parametrize("fps", [10, 60])
@pytest.mark.parametrize("intervals", [(0, 0), (1.5, 1.5)])
def test_each_rain_is_wiped_as_if_the_arm_were_its_own(fps, intervals):
    own_wiper, (alone,) = layers(intervals[0])
    wiper, rains = layers(*intervals)
    alone.wipe()
    rains[1].wipe()
    expected = run(alone, 1.9)
    for drops in play(rains, 1.9, fps):
        assert np.array_equal(drops["id"], expected["id"]) and 0 not in drops["id"]
        assert drops["position"] == pytest.approx(expected["position"], abs=1e-6)
    assert wiper.phase == pytest.approx(own_wiper.phase)


def test_a_phase_that_the_game_sets_wipes_every_rain():
    wiper, rains = layers(0, 0)
    for wiper.phase in (0.7, 0.1):
        rains[0].update(0)
    rains[1].update(0)
    assert not any(0 in rain.drops["id"] for rain in rains)


def test_the_arm_keeps_its_pace_at_unlike_rates_and_when_only_one_rain_goes_on():
    wiper, (often, seldom) = layers(0, 0)
    often.wipe()
    for _ in range(4):
        run(often, 1 / 12, fps=60)
        seldom.update(1 / 12)
    assert wiper.phase == pytest.approx(0.5)
    run(often, 5, fps=1)
    seldom.update(1 / 30)
    assert 0 not in seldom.drops["id"]
    seldom.wipe()
    assert max((seldom.update(0.1), wiper.phase)[1] for _ in range(10)) > 0.95


def test_rains_that_share_an_arm_rewind_together():
    wiper, rains = layers(0.8, 0)
    play(rains, 1)
    snapshots, phase = [rain.snapshot() for rain in rains], wiper.phase
    first = play(rains, 1)
    for rain, snapshot in zip(rains, snapshots, strict=True):
        rain.restore(snapshot)
    assert 0 < wiper.phase == phase
    assert all(map(np.array_equal, play(rains, 1), first))
