"""A pane's welding, its wet side and its copies, and a wiper's matrix."""

import itertools

import numpy as np
import pytest
from pyglm import glm

from lensrain import GlassRain, Pane, Wiper

from ..rains import run
from . import cars
from .panes import ARC, RAKED, UPRIGHT, dry


def drops_caught(pane, speed):
    glass = GlassRain([pane], seed=1)
    glass.update(0.5, speed=speed)
    return len(glass.drops)


@pytest.mark.parametrize("noise", [5e-7, 1e-5, 1e-4])
def test_vertices_that_nearly_meet_are_welded(noise):
    """Each triangle is there twice, as in a two-sided mesh."""
    part = cars.sheet(cars.windscreen, 12, 6)
    pane = Pane(*cars.soup(part, part, noise=noise))
    assert cars.area(pane._corners) == pytest.approx(cars.area(part), rel=0.01)


@pytest.mark.parametrize("origin", [(0, 0.6, -2.2), (0, 1, 2.5), (0, 4, 0), (3, 1, 0)])
@pytest.mark.parametrize(("window", "speed"), [(cars.windscreen, 30), (cars.rear, 0), (cars.right, 0)])
def test_a_window_is_wet_outside_wherever_the_origin_is(window, speed, origin):
    vertices, triangles = cars.soup(cars.sheet(window))
    outside = Pane(vertices, triangles, outward=vertices.mean(axis=0) - cars.CABIN)
    expected = drops_caught(outside, speed)
    assert expected > 10
    assert drops_caught(Pane(vertices - origin, triangles), speed) == pytest.approx(expected, rel=0.1)


def test_an_underside_is_wet_if_the_game_says_so_or_if_it_faces_the_oncoming_rain():
    vertices, triangles = cars.soup(cars.sheet(cars.rear))
    assert drops_caught(Pane(vertices, triangles, outward=(0, -1, 0)), 0) == 0
    chin = [(-0.5, -0.9, -0.8), (0.5, -0.9, -0.8), (0.5, -0.4, -1), (-0.5, -0.4, -1)]
    assert drops_caught(Pane(chin), 30) == drops_caught(Pane(chin, outward=(0, 0, -1)), 30) > 100


def test_a_copy_has_wipers_of_its_own():
    pane = Pane.from_mesh(*cars.soup(cars.sheet(cars.windscreen)), wipers=1)[0]
    pane.wipers[0].phase = 0.25
    twin = pane.copy()
    other_car = GlassRain([twin], seed=1)
    assert twin.wipers[0].phase == 0
    other_car.wipe()
    other_car.update(0.3)
    assert (pane.wipers[0].phase, twin.wipers[0].phase) == pytest.approx((0.25, 0.5), abs=0.1)
    twin.wipers[0].phase = 0.25
    assert np.array_equal(twin.wipers[0].blade, pane.wipers[0].blade)


def test_a_wipers_matrix_is_its_turn_about_its_pivot():
    wiper = Wiper(*ARC)
    Pane(UPRIGHT, wipers=[wiper])
    pivot, sweep = glm.vec3(ARC[0]), np.pi - 2 * np.arctan(0.1)
    for wiper.phase in (0, 0.3, 1):
        turn = (
            glm.translate(pivot) * glm.rotate(sweep * wiper.phase, glm.vec3(0, 0, 1)) * glm.translate(-pivot)
        )
        assert np.allclose(wiper.matrix, turn, atol=1e-5)


def test_a_wipers_matrix_keeps_a_rigid_arm_on_curved_glass():
    (wiper,) = Pane.from_mesh(*cars.soup(cars.sheet(cars.windscreen)), wipers=1)[0].wipers
    tip = glm.vec3(*wiper.blade[1])
    for wiper.phase in (0.25, 0.5, 1):
        assert np.allclose(wiper.matrix * tip, wiper.blade[1], atol=0.005)
        assert glm.determinant(wiper.matrix) == pytest.approx(1)


def test_a_screen_wipers_matrix_moves_screen_positions():
    wiper = Wiper((0.5, 1), (0.5 + 0.5 * 9 / 16, 1), (0.5, 0.5))
    wiper.phase = 1
    assert np.allclose(wiper.matrix * glm.vec3(0.5 + 0.5 * 9 / 16, 1, 0), (0.5, 0.5, 0), atol=1e-6)
    assert np.allclose(wiper.matrix * glm.vec3(0.5, 0.5, 0), (0.5 - 0.5 * 9 / 16, 1, 0), atol=1e-6)


def test_a_blade_stays_as_far_from_the_glass_as_its_three_points():
    wiper = Wiper(*np.add(ARC, [(0, 0, -0.03), (0, 0, -0.01), (0, 0, -0.05)]), inner=0.5)
    Pane(UPRIGHT, wipers=[wiper])
    for wiper.phase, tip in ((0, 0.01), (0.5, 0.03), (1, 0.05)):
        assert -1 - wiper.blade[:, 2] == pytest.approx([(0.03 + tip) / 2, tip])


@pytest.mark.parametrize("way", [1, -1])
def test_an_outline_may_start_anywhere_go_either_way_and_repeat_its_first_point(way):
    comb = [(0, 0), (5, 0), (5, 3), (4, 3), (4, 1), (3, 1), (3, 4), (2, 4), (2, 1), (1, 1), (1, 2), (0, 2)]
    for start in range(len(comb)):
        outline = np.roll([(x, y, -1) for x, y in comb], start, axis=0)[::way]
        assert cars.area(Pane([*outline, outline[0]])._corners) == pytest.approx(11)


def test_uvs_that_are_scaled_sheared_and_mirrored_keep_lengths_in_every_direction():
    uvs = UPRIGHT[:, :2] @ [(30, 20), (50, 10)] + 7
    pane = Pane(UPRIGHT, [0, 1, 2, 0, 2, 3], uvs=uvs)
    steps = [np.array([np.cos(angle), np.sin(angle), 0]) for angle in (0, 0.8, 1.6, 2.4)]
    pairs = list(enumerate(itertools.product((0.038, 0.042), steps)))
    drops = [
        (np.array((0.14 * nth - 0.5, 0, -1)) + step * gap * end, 0.02)
        for nth, (gap, step) in pairs
        for end in (0, 1)
    ]
    x = run(dry(pane, *drops, slide_radius=0), 0.2)["position"][:, 0]
    assert ((x < 0).sum(), (x > 0).sum()) == (4, 8)


def test_a_pane_through_the_origin_is_wet_in_front():
    through = UPRIGHT * (1, 1, 0)
    for corners in (through, through[::-1]):
        assert drops_caught(Pane(corners), 40) > 3 * drops_caught(Pane(corners, outward=(0, 0, 1)), 40)


def test_a_wiper_that_turns_the_other_way_and_grows_longer_is_right_on_and_off_a_sloping_pane():
    pivot, left, up = RAKED[:2].mean(axis=0), np.array([-1, 0, 0]), RAKED[3] - RAKED[0]
    up = up / np.linalg.norm(up)
    loose, mounted = (Wiper(pivot, pivot + 0.4 * left, pivot + 0.6 * up) for _ in range(2))
    Pane(RAKED, wipers=[mounted])
    half_way = (left + up) / 2**0.5
    for wiper in (loose, mounted):
        wiper.phase = 0.5
        assert wiper.blade == pytest.approx(pivot + np.outer((0.15, 0.5), half_way))
        assert np.allclose(wiper.matrix * glm.vec3(*pivot + left), pivot + half_way, atol=1e-5)
