"""The scene that the water shows, from any part of any kind of frame, or from a texture."""

import numpy as np
import pytest

from .. import glhost, scenes
from ..glhost import GL
from ..rains import run

SIZE = (160, 96)
RAMPS = 0.2 + 0.6 * scenes.ramps(SIZE)


def flooded(still):
    rain = still((0.3, 0.5, 0.2), name="cockpit", glass=(), spray_rate=0, speck_rate=0)
    run(rain, 0.5, spray=1)
    rain.splash(2)
    run(rain, 0.1)
    return rain


def assert_holds_the_ramps(rain):
    assert abs(rain.stages().scene - (0.2 + 0.6 * scenes.ramps(rain.scene_size))).max() < 0.012


def test_the_small_copy_is_the_viewport_in_any_frame_at_any_quality(still):
    rain = still((0.5, 0.5, 0.1))
    rain.scene_size = (20, 12)
    for storage, samples in ((GL.GL_RGBA8, 0), (GL.GL_RGBA8, 4), (GL.GL_SRGB8_ALPHA8, 0), (GL.GL_RGBA16F, 0)):
        glhost.framebuffer((300, 200), storage, samples=samples)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glViewport(110, 30, 161, 97)
        for rain.quality in ("high", "medium"):
            glhost.show(0.2 + 0.6 * scenes.ramps((161, 97)))
            rain.draw()
            assert_holds_the_ramps(rain)


def test_all_of_a_source_is_shown_whatever_its_size_and_floats_are_as_the_frame_holds_them(still):
    rain = still((0.5, 0.5, 0.3), opacity=1, crescent=0, rim=0)
    rain.scene_size = (20, 12)
    GL.glViewport(110, 30, *SIZE)
    for size, storage in (((80, 200), GL.GL_RGBA8), ((400, 96), GL.GL_RGBA16F)):
        rain.draw(source=glhost.texture(0.2 + 0.6 * scenes.ramps(size), storage))
        assert_holds_the_ramps(rain)
        assert glhost.pixels()[48, 80] == pytest.approx((0.5, 0.5, 0.8), abs=0.02)


def test_it_reads_and_writes_the_attachment_that_the_game_draws_to(still):
    glhost.framebuffer(SIZE, buffers=2)
    glhost.show(scenes.plain(0.0, SIZE))
    rain = still((0.5, 0.5, 0.3))
    rain.scene_size = (20, 12)
    GL.glDrawBuffers(1, [GL.GL_COLOR_ATTACHMENT1])
    assert not glhost.rained_on(RAMPS, rain).any()
    assert_holds_the_ramps(rain)
    GL.glReadBuffer(GL.GL_COLOR_ATTACHMENT1)
    assert abs(glhost.pixels() - RAMPS).max() > 0.1


def test_mist_and_a_film_keep_values_above_white_and_spread_no_bad_pixel(still):
    glhost.framebuffer(SIZE, GL.GL_RGBA16F)
    rain = flooded(still)
    rain.sky, rain.lamps = (0, 0, 0), ()
    dim = glhost.rained_on(RAMPS, rain)
    assert (abs(dim - RAMPS) > 0.01).mean() > 0.2
    np.testing.assert_allclose(glhost.rained_on(16 * RAMPS, rain), 16 * dim, rtol=0.01, atol=0.02)
    for bad in (np.nan, np.inf, -1e4):
        spoiled = RAMPS.copy()
        spoiled[8::16, 8::16, 2] = bad
        picture = glhost.rained_on(spoiled, rain)[(spoiled == RAMPS).all(axis=2)]
        assert picture.min() >= 0 and picture.max() < 2
