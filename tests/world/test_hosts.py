"""WorldRain inside a game's frame: depth, matrices, state and lost contexts."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import WorldRain

from .. import glhost, glstate
from ..glhost import GL
from .stage import EYE, PROJECTION, changed, clear, looking, picture, raining

# Clip control says how the game's own projection is to be read, so WorldRain must leave it in force.
HOSTILE = {name: apply for name, apply in glstate.HOSTILE.items() if name != "clip control"}


def busy_rain():
    """Rain that uses every one of the draws."""
    rain = raining(density=0.5, lamps=[(0, 4, -9, 2, 2, 2)])
    rain.add_drop((0.02, 1.68, -0.1), 0.003)
    return rain


def depth_at(metres):
    clip = PROJECTION * glm.vec4(0, 0, -metres, 1)
    return (clip.z / clip.w + 1) / 2


def test_the_games_geometry_hides_the_rain_behind_it(gl_core):
    rain = raining()
    shares = [changed(picture(rain, depth=depth_at(metres))).mean() for metres in (0.05, 2, 150)]
    assert shares[0] == 0 < 2 * shares[1] < shares[2]


def test_puddles_lie_on_the_games_ground_without_fighting_it(gl):
    rain = WorldRain(0)
    rain.wetness = 1
    floating = picture(rain)
    clear()
    GL.glEnable(GL.GL_DEPTH_TEST)
    GL.glColorMask(False, False, False, False)
    GL.glLoadMatrixf((PROJECTION * looking() * glm.rotate(glm.radians(90), (1, 0, 0))).to_list())
    GL.glRectf(-90, -90, 90, 90)
    rain.draw(looking(), PROJECTION)
    assert changed(floating).mean() > 0.1 and np.array_equal(glhost.pixels(), floating)


def test_reversed_depth_is_honoured(gl_core):
    rain = raining()
    usual = picture(rain, depth=depth_at(5))
    GL.glDepthFunc(GL.GL_GREATER)
    flipped = picture(rain, projection=glm.scale(glm.vec3(1, 1, -1)) * PROJECTION, depth=1 - depth_at(5))
    assert changed(usual).any() and (np.abs(flipped - usual) > 0.01).mean() < 0.002


def test_depth_and_alpha_are_left_as_they_were(gl_core):
    assert changed(picture(busy_rain())).any()
    assert np.ptp(glhost.pixels(alpha=True)[..., 3]) == 0
    assert GL.glReadPixels(0, 0, *glhost.SIZE, GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT).min() == 1


@pytest.mark.parametrize("eye", [EYE, (0, 0, 0)])
def test_every_layout_of_matrix_gives_one_picture(gl_core, eye):
    rain, view = raining(ground=-1), looking((0.4, -0.2, -1), eye)
    expected = picture(rain, view)
    rows = [np.array(matrix.to_list()) for matrix in (view, PROJECTION)]
    for matrices in (rows, [matrix.T for matrix in rows], [matrix.tolist() for matrix in rows]):
        assert changed(expected).any() and np.array_equal(picture(rain, *matrices), expected)


def test_the_picture_is_the_same_far_from_the_origin(gl_core):
    def shot(x):
        rain = WorldRain(0)
        rain.wetness = 1
        rain.update(0, eye=(x, 1.7, 0))
        rain.add_drop((x + 0.01, 1.69, -0.05), 0.003)
        return picture(rain, glm.dmat4(looking()) * glm.translate(glm.dvec3(-x, 0, 0)))

    assert np.abs(shot(0) - shot(24e6)).max() < 0.01  # the puddles repeat every 24 m


def test_it_keeps_to_its_viewport_and_survives_an_empty_one(gl_core):
    rain = raining()
    clear()
    for viewport in ((0, 0, 0, 0), (320, 0, 320, 360)):
        GL.glViewport(*viewport)
        rain.draw(looking(), PROJECTION)
    left, right = np.split(changed(glhost.pixels((0, 0, *glhost.SIZE))), 2, axis=1)
    assert right.any() and not left.any()


def test_a_float_target_keeps_a_bright_sky(gl_core):
    glhost.framebuffer(internal=GL.GL_RGBA16F)
    assert 20 < picture(raining(cubemap=[np.full((1, 1, 3), 50.0)] * 6)).max() < 70


def test_a_multisampled_window_gets_the_same_rain():
    pictures = []
    for samples in (0, 4):
        with glhost.window(core=True, samples=samples):
            pictures.append(picture(busy_rain()))
    assert changed(pictures[0]).mean() > 0.05 and np.abs(pictures[0] - pictures[1]).mean() < 0.001


def test_a_drop_at_the_eye_makes_no_nan(gl_core):
    glhost.framebuffer(internal=GL.GL_RGBA32F)
    rain = WorldRain(0, lamps=[(0, 0, 0, 1, 1, 1)], exposure=0)
    rain.wetness = 1
    rain.add_drop((0, 0, 0), 0.002)
    pixels = picture(rain, glm.mat4(), glm.ortho(-1, 1, -1, 1, -1, 1))
    assert np.isfinite(pixels).all() and changed(pixels).any()


def test_hostile_states_change_no_pixel_and_are_left_as_they_were(gl):
    clean = picture(busy_rain())
    glhost.open_window()
    clear()
    for apply in HOSTILE.values():
        apply()
    before = glstate.record()
    rain = busy_rain()
    rain.draw(looking(), PROJECTION)  # the first draw, which also builds everything
    assert glstate.changes(before, glstate.record()) == {}
    rain.close()
    assert glstate.changes(before, glstate.record()) == {}

    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, 0)
    GL.glReadBuffer(glhost.integer(GL.GL_DRAW_BUFFER0))
    glstate.calm()
    assert np.array_equal(glhost.pixels(), clean)


def test_the_default_state_and_a_pending_error_are_left_as_they_were(gl_core):
    before = glstate.record()
    GL.glEnable(0xDEAD)
    busy_rain().draw(looking(), PROJECTION)
    assert GL.glGetError() == GL.GL_INVALID_ENUM
    assert glstate.changes(before, glstate.record()) == {}


def test_the_rain_goes_on_after_a_lost_context_and_deletes_nothing_of_the_games(gl):
    rain = busy_rain()
    before = picture(rain)
    glhost.open_window()
    for _ in range(8):
        glhost.texture(np.zeros((1, 1, 3)))
    games = glhost.live_objects()
    assert np.array_equal(picture(rain), before)
    rain.close()
    assert glhost.live_objects() == games


def test_steady_frames_make_no_new_objects(gl_core):
    rain = busy_rain()
    picture(rain)
    objects = glhost.live_objects()
    for _ in range(5):
        rain.update(1 / 60)
        picture(rain)
    assert glhost.live_objects() == objects
