"""Wipers on a lens: on glass that has moved, in frames of other shapes, and through cuts."""

import numpy as np
import pygame
import pytest

from lensrain import LensRain, Wiper

from ..rains import ASPECT, profile, run, still

FROZEN = {"run_speed": 0, "merging": 0, "evaporation": 0, "lifetime": 45}
WHOLE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
SPOTS = np.array([(x, y) for x in np.linspace(0.03, 0.97, 18) for y in np.linspace(0.04, 0.96, 13)])


def spotted(rain):
    for x, y in SPOTS:
        rain.add_drop(x, y, 0.004)
    return rain


def volume(drops):
    return (drops["radius"] ** 3).sum()


@pytest.mark.parametrize("frame", [(32, 18), (20, 18)])
@pytest.mark.parametrize("clockwise", [False, True])
def test_an_arm_that_changes_its_length_clears_its_arc_on_the_screen_over_a_moved_glass(frame, clockwise):
    aspect, pivot, tips = frame[0] / frame[1], (0.45, 0.93), [(0.81, 0.8), (0.33, 0.17)]
    rain = still(glass=WHOLE, wipe_ridge=1, **FROZEN)
    rain.draw(pygame.Surface(frame))
    rain.glass = 1.3 * WHOLE - (0.2, 0.1)
    rain.wipers = [wiper := Wiper(pivot, *tips[:: -1 if clockwise else 1], inner=0.4)]
    spotted(rain)
    wiper.phase = 1
    drops = run(rain, 0.7)

    def from_pivot(points):
        return np.subtract(points, pivot) @ (aspect, -1j)

    spots, ends = from_pivot(SPOTS), from_pivot(tips)
    out = abs(spots) / np.interp(np.angle(spots), np.angle(ends), abs(ends))
    wiped = (np.angle(spots / ends[0]) > 0) & (np.angle(spots / ends[1]) < 0) & (out > 0.4) & (out < 1)
    assert drops["id"][drops["id"] < len(SPOTS)].tolist() == np.flatnonzero(~wiped).tolist()
    # It leaves that water just beyond where it stopped.
    left = drops[drops["id"] >= len(SPOTS)]
    stopped = ends[0 if clockwise else 1]
    along = from_pivot(left[["x", "y"]].tolist()) * abs(stopped) / stopped
    assert volume(left) == pytest.approx(wiped.sum() * 0.004**3)
    assert (abs(along.imag - (-0.03 if clockwise else 0.03)) < 0.03).all()
    assert (abs(along.real / abs(stopped) - 0.7) < 0.31).all()


@pytest.mark.parametrize(("ridge", "kept"), [(0.125, 0.25), (0.5, 1)])
def test_a_low_ridge_flings_off_its_share_of_the_water(ridge, kept):
    rain = still((0.6, 0.6, 0.02), wipe_ridge=ridge, **FROZEN)
    rain.wipers = [Wiper((0.5, 0.9), (0.8, 0.8), (0.4, 0.4))]
    rain.wipe()
    drops = run(rain, 1.5)
    assert drops["id"].min() > 0 and volume(drops) == pytest.approx(kept * 0.02**3)


def test_the_lenss_own_wiper_goes_once_from_left_to_right_however_often_it_is_asked():
    rain = spotted(still(wipe_ridge=0, **FROZEN))
    for _ in range(10):  # Half of the stroke, and the step that the picture runs behind.
        rain.wipe()
        drops = run(rain, 1 / 30)
    assert drops["id"].tolist() == np.flatnonzero(SPOTS[:, 0] > 0.5).tolist()
    rain.add_drop(0.2, 0.5, 0.01)
    assert run(rain, 1)["id"].tolist() == [len(SPOTS)]


def test_the_lenss_own_wiper_moves_with_the_glass():
    def after_a_wipe(shift):
        rain = spotted(still(glass=WHOLE, **FROZEN))
        rain.glass = WHOLE + shift
        rain.wipe()
        return run(rain, 0.3)["id"].tolist(), run(rain, 0.6)["id"].tolist()

    assert after_a_wipe((0.3, 0.4)) == after_a_wipe((0, 0))


@pytest.mark.parametrize(("own_wiper", "oldest"), [(False, 1.5), (True, 10)])
@pytest.mark.parametrize("age_quickly", [LensRain.cut, LensRain.soak])
def test_a_cut_and_a_soak_bring_only_the_rain_since_a_wipe_of_the_whole_glass(age_quickly, own_wiper, oldest):
    rain = LensRain(profile(rate=100, wipe_interval=1.5, **FROZEN), seed=1)
    rain.wipers = [Wiper((0.5, 1), (0.6, 0.95), (0.4, 0.95))] * own_wiper
    age_quickly(rain)
    assert rain.drops["age"].max() == pytest.approx(oldest, abs=0.15)


def test_the_wait_for_an_automatic_wipe_starts_again_when_the_glass_is_dried():
    rain = still(wipe_interval=1, wipe_ridge=0, **FROZEN)
    run(rain, 0.8)
    rain.clear()
    rain.add_drop(0.5, 0.5, 0.01)
    assert [len(run(rain, seconds)) for seconds in (1.2, 0.3)] == [1, 0]


@pytest.mark.parametrize("dry", [LensRain.clear, LensRain.cut, LensRain.soak])
def test_drying_the_glass_takes_the_water_on_a_blade_too(dry):
    rain = spotted(still(**FROZEN))
    rain.wipers = [Wiper((0.5, 0.9), (0.8, 0.8), (0.4, 0.4))]
    rain.wipe()
    run(rain, 0.3)
    dry(rain)
    assert not len(run(rain, 1))


@pytest.mark.parametrize("restored", [False, True])
def test_a_wiper_takes_the_shape_of_the_frame_when_it_is_mounted_or_rewound(restored):
    rain, wiper = still(), Wiper((0.5, 1), (0.8, 1), (0.2, 0.999))
    wiper.phase = 0.5
    rain.wipers = [wiper] * restored
    snapshot = rain.snapshot()
    rain.draw(pygame.Surface((20, 20)))
    rain.wipers = [wiper]
    assert wiper.blade[1] == pytest.approx((0.5, 0.7), abs=0.002)
    if restored:
        rain.restore(snapshot)
        assert wiper.blade[1] == pytest.approx((0.5, 1 - 0.3 * ASPECT), abs=0.002)
