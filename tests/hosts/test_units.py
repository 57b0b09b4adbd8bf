"""Each kind of water uses other texture units, and `stages` reads pixels. Neither minds the game's state."""

import numpy as np

from .. import glhost, glstate
from ..glhost import GL
from ..rains import run, still
from .test_capture import RAMPS, SIZE, flooded


def spoil():
    for unit in range(8):
        GL.glActiveTexture(GL.GL_TEXTURE0 + unit)
        GL.glBindTexture(GL.GL_TEXTURE_2D, GL.glGenTextures(1))
        GL.glBindSampler(unit, GL.glGenSamplers(1))  # It wants mip levels, so a texture reads as black.
    GL.glClearColor(0.25, 0.5, 0.75, 1)
    GL.glBlendFuncSeparate(GL.GL_ZERO, GL.GL_SRC_COLOR, GL.GL_DST_ALPHA, GL.GL_ONE)
    GL.glBlendEquationSeparate(GL.GL_FUNC_SUBTRACT, GL.GL_MAX)
    GL.glPixelStorei(GL.GL_UNPACK_SWAP_BYTES, 1)
    GL.glClampColor(GL.GL_CLAMP_FRAGMENT_COLOR, GL.GL_TRUE)
    GL.glEnable(GL.GL_POLYGON_SMOOTH)


def spoil_reading():
    GL.glBindBuffer(GL.GL_PIXEL_PACK_BUFFER, GL.glGenBuffers(1))
    GL.glPixelStorei(GL.GL_PACK_ROW_LENGTH, 7)
    GL.glClampColor(GL.GL_CLAMP_READ_COLOR, GL.GL_TRUE)
    GL.glPixelTransferf(GL.GL_BLUE_SCALE, 0.5)
    GL.glPixelTransferf(GL.GL_RED_BIAS, 0.5)


def test_no_kind_of_water_minds_or_changes_what_the_game_has_on_any_texture_unit(gl):
    def pictures():
        for snapshot in snapshots:
            rain.restore(snapshot)
            GL.glClearBufferfv(GL.GL_COLOR, 0, np.zeros(4, np.float32))
            before = glstate.record()
            rain.draw(source=scene)
            assert glstate.changes(before, glstate.record()) == {}
            yield glhost.pixels()

    glhost.framebuffer(SIZE, GL.GL_RGBA16F)
    scene, misty = glhost.texture(4 * RAMPS, GL.GL_RGBA16F), still(spray_rate=0, speck_rate=0)
    run(misty, 0.5, spray=1)
    kinds = still((0.5, 0.5, 0.2)), still((0.5, 0.5, 0.2), name="cockpit"), misty, flooded(still)
    rain, snapshots = still(), [kind.snapshot() for kind in kinds]
    rain.lamps = [(0.4, 0.4, 3, 2, 1)]
    expected = list(pictures())
    spoil()
    assert np.array_equal(list(pictures()), expected)

    small_copy = rain.stages().scene
    spoil_reading()
    before = glstate.record()
    assert small_copy.max() > 3 and np.array_equal(rain.stages().scene, small_copy)
    assert glstate.changes(before, glstate.record()) == {}
