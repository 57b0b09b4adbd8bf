"""What a RenderTarget holds, and what it gives back to the game."""

import numpy as np
import pytest

from lensrain import GLError, RenderTarget

from .. import glhost, scenes
from ..glhost import GL


def bindings():
    draw, read = map(glhost.integer, (GL.GL_DRAW_FRAMEBUFFER_BINDING, GL.GL_READ_FRAMEBUFFER_BINDING))
    return draw, read, glhost.viewport()


def test_it_gives_back_both_framebuffers_and_the_viewport_however_its_block_ends(gl):
    reader = glhost.framebuffer((8, 8))
    glhost.inset_viewport()
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, reader)
    games, outer, inner = bindings(), RenderTarget(), RenderTarget((16, 8))
    assert (outer.size, inner.size) == ((0, 0), (16, 8))
    with outer:
        within = bindings()
        assert within[0] == within[1] != games[0] and within[2] == (0, 0, *glhost.SIZE)
        with pytest.raises(KeyError), inner:
            raise KeyError
        with pytest.raises(GLError, match="cannot be nested"), outer:
            pass
        assert bindings() == within
    assert bindings() == games
    with inner:
        inner.close()
        assert bindings() == games


def test_it_keeps_its_picture_and_presents_only_colours_and_only_in_the_viewport(gl):
    scene, target = scenes.road((64, 36)), RenderTarget()
    glhost.show(np.full((1, 1, 4), 0.2))
    GL.glViewport(100, 30, 64, 36)
    with target:
        glhost.show(scene)
    with target:
        assert glhost.integer(GL.GL_STENCIL_BITS) == 8
    target.present()
    expected = np.full((360, 640, 4), 0.2)
    expected[-66:-30, 100:164, :3] = scene
    assert abs(glhost.pixels((0, 0, 640, 360), alpha=True) - expected).max() < 1e-6


def test_it_holds_floats_if_asked_or_for_as_long_as_the_bound_framebuffer_does(gl):
    def held(target):
        with target:
            glhost.show(scenes.plain(3.0001, (1, 1)))
            return glhost.pixels()[0, 0, 0]

    plain, hdr = RenderTarget(), RenderTarget(hdr=True)
    for storage, expected in (
        (GL.GL_RGBA16F, (3, 3)),
        (GL.GL_RGBA8, (1, 3)),
        (GL.GL_RGBA32F, (3.0001, 3.0001)),
        (GL.GL_RGB10_A2, (1, 3)),
    ):
        glhost.framebuffer((4, 4), storage)
        assert (held(plain), held(hdr)) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("options", [{"size": (0, 8)}, {"size": (8, 0)}, {"size": (8, 16385)}, {"hdr": "no"}])
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises((TypeError, ValueError), match=f"^{next(iter(options))}"):
        RenderTarget(**options)
