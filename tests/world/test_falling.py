"""Sizes, speeds and the volume of rain, against published figures. No GL."""

import tracemalloc

import numpy as np
import pytest

from lensrain import WorldRain

from .stage import run

GUNN_KINZER = {1: 4.03, 2: 6.49, 3: 8.06, 4: 8.83, 5: 9.09, 5.8: 9.17}


@pytest.mark.parametrize("rate", [2, 25, 100])
def test_sizes_follow_marshall_and_palmer(rate):
    diameters = 2000 * run(WorldRain(rate, seed=1, density=250 / (rate + 100)), 0.5).drops["radius"]
    slope = 4.1 * rate**-0.21
    for size in (1.2, 1.5, 2.0):
        assert (diameters > size).mean() == pytest.approx(np.exp(-slope * (size - 1)), abs=0.03)
    assert diameters.min() >= 1 and diameters.max() <= 5.8


def test_the_number_of_drops_follows_marshall_and_palmer():
    def per_cubic_metre(rate):
        diameter = np.linspace(1, 5.8, 2000)
        return (8000 * np.exp(-4.1 * rate**-0.21 * diameter)).mean() * 4.8

    rain = WorldRain(seed=1)
    assert len(rain.drops) == 10_000
    for rate in (80, 3, 0):
        rain.rate = rate
        rain.update(0)
        expected = 10_000 * per_cubic_metre(rate) / per_cubic_metre(25) if rate else 0
        assert len(rain.drops) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("fps", [2, 144])
def test_rain_falls_at_the_measured_speeds(fps):
    rain = run(WorldRain(5, seed=1), 0.5, fps)
    rain.rate = 90
    rain.update(1 / fps)
    drops = rain.drops
    # Atlas, Srivastava and Sekhon's fit to the same measurements.
    expected = 9.65 - 10.3 * np.exp(-0.6 * 2000 * drops["radius"])
    assert -drops["velocity"][:, 1] == pytest.approx(expected, rel=0.04)


def test_a_drop_released_at_rest_reaches_its_measured_speed():
    rain = WorldRain(0)
    for diameter in GUNN_KINZER:
        rain.add_drop((0, 100, 0), diameter / 2000)
    assert -run(rain, 4, 1).drops["velocity"][:, 1] == pytest.approx(list(GUNN_KINZER.values()), rel=0.01)


def test_a_step_moves_a_drop_by_its_new_velocity():
    rain = WorldRain(0)
    rain.add_drop((0, 1, 0), 0.002)
    rain.update(0.01)
    (drop,) = rain.drops
    assert drop["velocity"][1] == pytest.approx(-9.81 * 0.01)
    assert drop["position"][1] == pytest.approx(1 - 9.81 * 0.01**2)


def test_wind_takes_hold_of_small_drops_first():
    rain = WorldRain(seed=1, density=0.1)
    rain.wind = (6, 0, -2)
    drops = run(rain, 0.2).drops
    assert np.corrcoef(drops["radius"], drops["velocity"][:, 0])[0, 1] < -0.8
    assert np.abs(run(rain, 6, 1).drops["velocity"][:, ::2] - (6, -2)).max() < 0.1


@pytest.mark.parametrize("step", [(0, 0, -80), (57, 0, 57), (9e5, 0, 0), (0, 200, 0)])
def test_the_rain_surrounds_a_fast_camera_evenly(step):
    rain, eye = run(WorldRain(seed=1), 0.5), np.array([0, 1.7, 0])
    for _ in range(20):
        eye += np.array(step) / 60
        rain.update(1 / 60, eye=eye)
    offset = rain.drops["position"] - eye
    near = offset[np.abs(offset).max(axis=1) < 6]
    quarters = np.bincount(2 * (near[:, 0] > 0) + (near[:, 2] > 0))
    assert len(offset) == 10_000 and quarters.min() > 0.85 * quarters.max() > 700
    if not step[1]:
        ahead = (rain.splashes["position"] - eye) @ step > 0
        assert ahead.mean() == pytest.approx(0.5, abs=0.1)


def test_the_far_rain_falls_round_the_focus():
    drops = run(WorldRain(seed=1), 0.1, focus=(100, 1, 0)).drops
    assert (np.abs(drops["position"][:, 0] - 100) < 20).sum() > 3000
    assert (np.abs(drops["position"][:, 0]) < 20).sum() > 3000
    # It is the wide, thin rain that goes there, and the dense rain stays by the camera.
    x = drops["position"][:, 0]
    assert np.ptp(x[x > 50]) > 30 > 2 * x[x < 50].max()


def test_a_pause_freezes_everything_and_one_seed_gives_one_rain():
    paused, straight, other = (run(WorldRain(seed=seed, density=0.2), 0.2) for seed in (5, 5, 6))
    before = paused.drops, paused.splashes, paused.wetness
    paused.update(0)
    assert all(map(np.array_equal, before, (paused.drops, paused.splashes, paused.wetness)))
    assert np.array_equal(run(paused, 0.2).splashes, run(straight, 0.2).splashes)
    assert not np.array_equal(run(other, 0.2).drops, straight.drops)


def test_a_long_stall_simulates_two_seconds():
    stalled, steady = WorldRain(seed=1, density=0.1), WorldRain(seed=1, density=0.1)
    stalled.update(600)
    steady.update(2)
    assert np.array_equal(stalled.drops, steady.drops)


def test_counts_stop_at_their_caps():
    rain = run(WorldRain(1e6, seed=1), 0.2)
    assert len(rain.drops) == 40_000 and len(rain.splashes) == 30_000
    rain = WorldRain(0)
    for x in range(1003):
        rain.add_drop((x, 5, 0), 0.001)
    assert rain.drops["position"][:, 0].tolist() == list(range(3, 1003))


def test_memory_stays_flat():
    tracemalloc.start()
    try:
        rain = run(WorldRain(seed=1, density=0.5), 1, 1)
        early = tracemalloc.get_traced_memory()[0]
        run(rain, 6, 1)
        late = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert late < 1.2 * early


def test_drops_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        WorldRain().drops["radius"][0] = 1


def test_an_added_drop_feels_a_quarter_of_the_wind_and_does_not_follow_the_camera():
    rain = WorldRain(0, wind=(8, 0, -4))
    rain.add_drop((500, 300, -500), 0.0005)
    (drop,) = run(rain, 4, 1).drops
    assert drop["velocity"] == pytest.approx((2, -GUNN_KINZER[1], -1), rel=0.01)
    assert drop["position"][::2] == pytest.approx((508, -504), abs=1.5)


def test_a_long_frame_in_a_cloudburst_moves_an_added_drop_the_whole_way():
    tunnel, ends = [(-30, 20, 30), (30, 20, 30), (30, 20, -30), (-30, 20, -30)], []
    for rate in (0, 100):
        rain = WorldRain(rate, seed=1, wind=(8, 0, 0), roofs=[tunnel])
        rain.add_drop((0, 100, 0), 0.002)
        rain.update(1)
        (drop,) = rain.drops
        ends.append(drop["position"])
    assert ends[0][1] < 97 and ends[1] == pytest.approx(ends[0])


def test_splashes_take_no_room_from_added_drops():
    rain = WorldRain(0, seed=1)
    rain.add_drop((7, 50, 0), 0.001)
    for _ in range(150):
        rain.add_drop((0, 0.001, 0), 0.003, (0, -8, 0))
    rain.update(0.001)
    rain.add_drop((8, 50, 0), 0.001)
    assert len(rain.splashes) == 1500 and rain.drops["position"][:, 0].tolist() == [7, 8]


def test_high_in_the_air_it_rains_above_and_below_both_the_eye_and_the_focus():
    eye, focus = np.array([10, 200, -30]), np.array([-20, 80, 90])
    position = run(WorldRain(seed=1, density=0.3), 0.2, eye=eye, focus=focus).drops["position"]
    for middle, reach in ((eye, (7, 3.75, 7)), (focus, (19, 6.5, 19))):
        offset = position[np.linalg.norm(position - middle, axis=1) < 40] - middle
        assert offset.max(axis=0) == pytest.approx(reach, rel=0.05)
        assert -offset.min(axis=0) == pytest.approx(reach, rel=0.05)
