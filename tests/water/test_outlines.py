"""The game's own windscreen, as it moves, turns and changes, and frames of other shapes."""

import numpy as np
import pygame
import pytest
from pyglm import glm

from lensrain import LensRain

from ..rains import ASPECT, path, profile, run, still

FROZEN = {"run_speed": 0, "merging": 0, "evaporation": 0}
SMOOTH = {"stutter": 0, "beads": 0, "evaporation": 0, "tracks": 0}
PLAIN_RAIN = {"rate": 1000, "speck_rate": 0, "beads": 0, "veil": 0, "film": 0, **FROZEN}
# In frame heights, as x + iy.
CORNERS, MIDDLE = np.array([0.5 + 0.25j, 1.3 + 0.25j, 1.3 + 0.75j, 0.5 + 0.75j]), 0.9 + 0.5j


def on_screen(places):
    return np.column_stack([np.real(places) / ASPECT, np.imag(places)])


def box(left, top, right, bottom):
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def windscreen(*outlines, **changes):
    """Dry, after it has had each of these outlines in turn."""
    rain = still(name="cockpit", **changes)
    for outline in outlines:
        rain.glass = outline
    return rain


def listed(rain):
    return np.array(rain.drops[["x", "y", "radius"]].tolist())


def resize(rain, size):
    for _ in range(16):
        rain.draw(pygame.Surface(size))


@pytest.mark.parametrize(
    ("changes", "wind", "swerve", "angle"),
    [
        ({"blow_radius": 0}, 0, 0, np.pi / 2),
        ({"slide_radius": 0}, 20, 0, 0),
        ({"blow_radius": 0, "inertia": 1}, 0, -9.81, np.pi / 4),
    ],
    ids=["gravity", "wind", "cornering"],
)
def test_forces_keep_their_direction_on_the_screen_when_the_glass_turns(changes, wind, swerve, angle):
    turned = MIDDLE + (CORNERS - MIDDLE) * np.exp(0.6j)
    rain = windscreen(on_screen(CORNERS), on_screen(turned), run_speed=0.05, **SMOOTH, **changes)
    rain.wind = (wind, 0, 0)
    for frame in range(50):
        if frame == 35:
            rain.add_drop(0.5, 0.5, 0.04)
        rain.update(1 / 30, view=glm.translate(glm.dvec3(-swerve / 2 * (frame / 30) ** 2, 0, 0)))
    x, y, _ = listed(rain)[0]
    assert np.angle(complex((x - 0.5) * ASPECT, y - 0.5)) == pytest.approx(angle, abs=0.02)


def test_drops_ride_on_a_glass_that_is_sheared_and_squashed():
    def sheared(z):
        return 1.2 * z.real + 0.3 * z.imag - 0.4 + 1j * (0.7 * z.imag + 0.1)

    rain = windscreen(on_screen(CORNERS))
    rain.add_drop(0.7 / ASPECT, 0.6, 0.01)
    for outline in ((CORNERS + sheared(CORNERS)) / 2, sheared(CORNERS)):
        rain.glass = on_screen(outline)
    rain.add_drop(0.55, 0.4, 0.02)
    first = (*on_screen(sheared(0.7 + 0.6j))[0], 0.01 * np.sqrt(1.2 * 0.7))
    assert listed(rain) == pytest.approx(np.array([first, (0.55, 0.4, 0.02)]))


@pytest.mark.parametrize(
    "outline",
    [
        box(0.1, 0.05, 0.85, 0.95),
        box(0.6, 0.1, 0.7, 0.2),
        box(0.7, 0.3, 0.3, 0.8),
        ((0.3, 0.2), (0.8, 0.2), (0.8, 0.9), (0.7, 0.9)),
        ((0.1, 0.2), (0.9, 0.1), (0.8, 0.7)),
    ],
    ids=["far larger", "far smaller", "mirrored", "bent", "other points"],
)
def test_on_a_new_glass_a_drop_keeps_its_size_and_its_place_within_the_outline(outline):
    rain = windscreen(box(0.2, 0.4, 0.5, 0.8))
    rain.add_drop(0.2 + 0.3 * 0.8, 0.4 + 0.4 * 0.25, 0.01)
    rain.glass = outline
    expected = (*np.min(outline, axis=0) + np.ptp(outline, axis=0) * (0.8, 0.25), 0.01)
    assert listed(rain) == pytest.approx(np.array([expected]))
    rain.update(0.05)
    assert listed(rain) == pytest.approx(np.array([expected]))


def test_a_larger_glass_is_filled_as_densely_within_its_outline_but_not_with_the_games_drops():
    rain = LensRain(profile("cockpit", **PLAIN_RAIN), seed=1, intensity=4)
    rain.glass = box(0.5, 0.1, 0.9, 0.5)
    run(rain, 1)
    for _ in range(10):
        rain.add_drop(0.6, 0.45, 0.1)
    landed = len(rain.drops) - 10
    rain.glass = [(0, 0), (1, 1), (0, 1)]
    drops = rain.drops
    assert len(drops) - 10 == pytest.approx(landed * 0.5 / 0.16, rel=0.1)
    copies = drops[landed + 10 :]
    assert (copies["x"] < copies["y"] + 0.02).all() and copies["radius"].max() < 0.1
    assert (np.diff(drops["id"]) > 0).all()


@pytest.mark.parametrize(
    ("outline", "frame", "frames"),
    [
        (box(0.5, 0.1, 0.9, 0.6), (32, 18), 0.2),
        (((0.2, 0.1), (1, 0.1), (1, 0.9)), (32, 18), 0.32),
        (box(0, 0, 1, 1), (16, 18), 0.5),
        (box(-9, 0.4, 9, 0.5), (32, 18), 0.3),  # It stays dry more than a frame off screen.
    ],
)
def test_a_glass_catches_rain_in_proportion_to_its_area(outline, frame, frames):
    rain = windscreen(outline, **PLAIN_RAIN)
    resize(rain, frame)
    rain.intensity = 4
    assert len(run(rain, 1)) == pytest.approx(4000 * frames, rel=0.12)


@pytest.mark.parametrize("way", [1, -1, 1j, -1j, 0.6 + 0.8j])
def test_a_runner_ends_once_all_of_it_has_left_the_outline(way):
    diamond = 0.7 + 0.45j + 0.2 * np.array([1, 1j, -1, -1j])
    rain = windscreen(on_screen(diamond), slide_radius=0, blow_radius=0.015, run_speed=0.08, **SMOOTH)
    rain.wind = (80 * way.real, -80 * way.imag, 0)
    rain.add_drop(0.7 / ASPECT, 0.45, 0.03)
    gone = abs(path(rain, 4, fps=10)[-1] - (0.7 + 0.45j))
    assert 0.015 < gone - 0.2 / (abs(way.real) + abs(way.imag)) < 0.07


def test_the_air_parts_at_a_point_of_the_glass_and_not_of_the_frame():
    rain = windscreen(box(0.5, 0.4, 0.9, 0.9), airflow_y=0.2, slide_radius=0, **SMOOTH)
    rain.add_drop(0.6, 0.7, 0.006)
    start, end = path(rain, 0.4, speed=80)[[0, -1]]
    assert np.angle(end - start) == pytest.approx(np.angle(-0.1 * ASPECT + 0.2j), abs=1e-3)


@pytest.mark.parametrize("change", [LensRain.cut, LensRain.retune])
def test_the_games_glass_waits_for_a_profile_that_has_a_windscreen(change):
    def leftmost():
        rain.soak()
        return rain.drops["x"].min()

    lens, cockpit = profile(rate=50, **FROZEN), profile("cockpit", **PLAIN_RAIN | {"rate": 100})
    rain, right_half = LensRain(lens, seed=1), box(0.5, 0, 1, 1)
    rain.glass = np.array(right_half)
    assert rain.glass == right_half and leftmost() < 0.05
    change(rain, cockpit)
    assert 0.5 <= leftmost() < 0.55
    snapshot, rain.glass = rain.snapshot(), None
    assert rain.glass is None and 0.05 < leftmost() < 0.2
    rain.restore(snapshot)
    assert rain.glass == right_half
    change(rain, lens)
    assert leftmost() < 0.05


@pytest.mark.parametrize("frame", [(32, 18), (18, 24)])
def test_a_camera_that_was_left_follows_the_glass_and_the_window_meanwhile(frame):
    rain = windscreen(box(0.2, 0.3, 0.6, 0.8))
    rain.add_drop(0.3, 0.4, 0.01)
    rain.cut("tv_replay")
    rain.glass = box(0.4, 0.2, 0.8, 0.7)
    resize(rain, frame)
    rain.cut(profile("cockpit"))
    assert listed(rain) == pytest.approx(np.array([(0.5, 0.3, 0.01)]))


@pytest.mark.parametrize("frame", [(18, 24), (60, 18)])
def test_a_resized_window_keeps_screen_positions_on_a_glass_that_has_moved(frame):
    rain = windscreen(box(0.2, 0.3, 0.6, 0.8))
    rain.add_drop(0.3, 0.4, 0.01)
    rain.glass = box(0.3, 0.1, 0.9, 0.85)
    resize(rain, frame)
    rain.add_drop(0.7, 0.6, 0.02)
    assert listed(rain) == pytest.approx(np.array([(0.45, 0.25, 0.015), (0.7, 0.6, 0.02)]))


@pytest.mark.parametrize("mirror", [(48, 12), (12, 48)])
def test_a_mirror_that_is_drawn_more_often_than_the_window_does_not_change_the_rain(mirror):
    def drops(*frames):
        rain = LensRain(profile(rate=200, defocus=0), seed=1)
        for _ in range(6):
            for frame in frames:
                rain.draw(pygame.Surface(frame))
            rain.update(1 / 30)
        return rain.drops

    assert np.array_equal(drops((64, 48), mirror, mirror), drops((64, 48)))
