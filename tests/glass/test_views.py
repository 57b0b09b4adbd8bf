"""Which panes and drops a camera sees, in which order, and from which side."""

import itertools

import numpy as np
import pytest
from pyglm import glm

from lensrain import Pane

from .. import glhost, scenes
from ..glhost import GL
from ..rains import run
from .panes import PROJECTION, SIDE, UPRIGHT, depth_at, dry, dry_car, look, on_screen, rained_on

pytestmark = pytest.mark.usefixtures("gl")
RAMPS, WHITE = scenes.ramps(), scenes.plain(1.0)
MUD = {"murk": 1, "tint": (0.3, 0.2, 0.1), "variety": 0}
MIDDLE = (0, 0, -1), 0.1
ORTHO = glm.ortho(-0.8, 0.8, -0.45, 0.45, 0.1, 10)


def muddy(*outlines, **changes):
    return dry_car(*outlines, **MUD | changes)


def is_wet(picture, point, view):
    x, y = on_screen(point, view)
    return picture[int(y * 360), int(x * 640)].max() < 0.9


def test_a_pane_that_just_reaches_into_any_corner_of_the_frame_is_drawn():
    corners = UPRIGHT * (0.9, 0.85, 1)
    glass = dry(UPRIGHT, *((corner, 0.04) for corner in corners), **MUD)
    for corner in corners:
        shift = glm.translate(glm.vec3(*np.sign(corner) * (-1.5, -0.85, 0)))
        assert is_wet(rained_on(WHITE, glass, shift), corner, shift)


def test_each_of_sixteen_panes_shows_its_own_small_and_large_drops():
    middles = [np.array((0.45 * (nth % 4) - 0.6, 0.27 * (nth // 4) - 0.4, -1)) for nth in range(16)]
    glass = muddy(*(UPRIGHT * (0.35, 0.3, 0) + middle for middle in middles))
    drops = [(at + np.array((x, 0, 0)), size) for at in middles for x, size in ((-0.1, 0.01), (0.1, 0.09))]
    for drop in drops:
        glass.add_drop(*drop)
    picture = rained_on(WHITE, glass)
    assert all(is_wet(picture, point, look()) for point, _ in drops)


def test_a_large_drop_shows_from_further_off_and_a_long_lens_brings_back_small_ones():
    glass, far = dry(UPRIGHT, ((0.5, 0, -1), 0.01), **MUD), look((0, 0, -1), (0, 0, 59))
    assert rained_on(WHITE, glass, far).min() == 1
    assert rained_on(WHITE, glass, far, glm.perspective(0.02, 16 / 9, 1, 500)).min() < 0.5
    glass.add_drop((0, 0, -1), 0.25)
    assert rained_on(WHITE, glass, look((0, 0, -1), (0, 0, 149))).min() < 0.95


def test_a_rivulet_is_drawn_on_a_pane_that_is_not_the_first():
    glass, start = muddy(SIDE * (2, 1, 1), UPRIGHT, rivulets=1), np.array((0.2, 0.2, -1))
    glass.add_drop(start, 0.02)
    end = run(glass, 0.6)["position"][0]
    assert end[1] < 0.12 and is_wet(rained_on(WHITE, glass), (start + end) / 2, look())


def test_the_side_that_the_camera_is_on_decides_what_a_drop_shows():
    def spread(view, projection):
        """How much of the frame's width the drop shows."""
        return np.ptp(rained_on(RAMPS, glass, view, projection)[180, 302:338, 0])

    glass = dry(Pane(UPRIGHT, outward=(0, 0, 1)), MIDDLE, variety=0, rim=0, crescent=0)
    for projection in (PROJECTION, ORTHO):
        assert spread(look((0, 0, -1), (0, 0, -2)), projection) > 2 * spread(look(), projection)


def test_from_outside_a_drop_shows_the_same_stretch_of_the_cabin_from_any_distance():
    def seen(distance):
        """From the drop's left to its right, and from its top to its bottom, in metres at the glass."""
        picture = rained_on(RAMPS, glass, look((0, 0, -1), (0, 0, -1 - distance))) - RAMPS
        step = 48 // distance
        across = picture[180, 320 + step, 0] - picture[180, 320 - step, 0]
        down = picture[180 + step, 320, 1] - picture[180 - step, 320, 1]
        return np.array([across * 16 / 9, down]) * distance

    glass = dry(UPRIGHT, ((0, 0, -1), 0.2), variety=0, rim=0, crescent=0)
    glhost.framebuffer(internal=GL.GL_RGBA32F)
    across, down = near = seen(1)
    assert across < -0.02 and across == pytest.approx(down, rel=0.1)
    assert seen(3) == pytest.approx(near, rel=0.1)


def test_near_water_hides_far_water_from_an_orthographic_camera():
    glass = muddy(*(UPRIGHT * (1, 1, z) for z in (1, 3)))
    glass.add_drop((0, 0, -1), 0.2)
    near_alone = rained_on(RAMPS, glass, projection=ORTHO)
    glass.add_drop((0, 0, -3), 0.08)
    assert abs(rained_on(RAMPS, glass, projection=ORTHO) - near_alone).max() < 0.02


def test_water_is_tested_two_millimetres_ahead_whichever_way_depth_runs():
    glass, flip = dry(UPRIGHT, MIDDLE, **MUD), glm.scale(glm.vec3(1, 1, -1))
    for lens, (distance, seen) in itertools.product((PROJECTION, ORTHO), ((0.999, True), (0.993, False))):
        for projection in (lens, flip * lens):
            picture = rained_on(WHITE, glass, projection=projection, depth=depth_at(distance, projection))
            assert is_wet(picture, MIDDLE[0], look()) == seen
    for function in (GL.GL_GREATER, GL.GL_GEQUAL):
        GL.glDepthFunc(function)
        assert is_wet(rained_on(WHITE, glass, depth=0.0), MIDDLE[0], look())


def test_a_drop_at_a_slant_is_narrowed_alike_across_and_up():
    def extents(eye):
        picture = rained_on(WHITE, glass, look((0, 0, -1), eye), ORTHO)
        wet = picture.max(axis=2) < 0.7
        return np.array([wet.any(axis=0).sum(), wet.any(axis=1).sum()]) / 160

    glass = dry(UPRIGHT, ((0, 0, -1), 0.2), **MUD)
    narrowed, full = extents((3**0.5, 0, 0))
    assert 0.55 < narrowed < 0.9 and full == pytest.approx(1, abs=0.04)  # Flat, it would be half as wide.
    assert extents((0, 3**0.5, 0)) == pytest.approx((full, narrowed), abs=0.03)
