"""Drivers that lack deep formats, or that must not have a texture rewritten while they may read it."""

import numpy as np
import pytest
from OpenGL.platform import PLATFORM

from lensrain import GLError, RenderTarget
from lensrain.gl.context import Context
from lensrain.gl.texture import Texture

from .. import glhost, glspy, scenes
from ..glhost import GL
from ..rains import still

# What each makes of the formats that it lacks. Mesa cannot draw into RGB9_E5.
DRIVERS = {
    "refuses RGBA16, as V3D does": {GL.GL_RGBA16: GL.GL_RGB9_E5},
    "gives 8 bits, as VC4 does": {GL.GL_RGBA16: GL.GL_RGBA8, GL.GL_RGBA16F: GL.GL_RGBA8},
}


def lacking(monkeypatch, substitutes):
    def substitute(name, arguments):
        if name != "TexImage2D":
            return arguments
        target, level, storage, *rest = arguments
        return target, level, substitutes.get(storage, storage), *rest

    monkeypatch.setattr(PLATFORM, "GL", glspy.Library(PLATFORM.GL, substitute))


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_drop_shows_each_dark_grey_as_it_is(gl, monkeypatch, driver):
    lacking(monkeypatch, DRIVERS[driver])
    rain = still((0.5, 0.5, 0.3), opacity=1, crescent=0, rim=0)
    for grey in (3, 5, 8, 16, 128):
        source = glhost.texture(scenes.plain(grey / 255))
        glhost.show(scenes.plain(0))
        rain.draw(source=source)
        assert glhost.pixels()[180, 320] * 255 == pytest.approx([grey] * 3, abs=1.01, rel=0.02)
        assert rain.stages().scene * 255 == pytest.approx(grey, abs=0.5)


def test_a_target_that_cannot_hold_floats_is_refused(gl, monkeypatch):
    lacking(monkeypatch, DRIVERS["gives 8 bits, as VC4 does"])
    with pytest.raises(GLError, match="hdr=True"), RenderTarget(hdr=True):
        pass


def test_an_upload_leaves_the_last_three_as_they_were(gl):
    context = Context("the test")
    texture, names = Texture(context), []
    for level in range(9):
        texture.upload(np.full((1, 1, 4), level, np.uint8))
        names.append(texture.name)
    for name, level in zip(names[-4:], range(5, 9), strict=True):
        GL.glBindTexture(GL.GL_TEXTURE_2D, name)
        assert bytes(GL.glGetTexImage(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE))[0] == level
    assert len(set(names)) == 4
    context.close()
