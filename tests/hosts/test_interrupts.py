"""An exception at any line of the plugin leaves the calls that follow sound."""

import contextlib
import sys
from pathlib import Path

import numpy as np
import pytest

import lensrain

from .. import glhost, glstate
from ..glhost import GL
from .users import SCENE, SIZE, USERS

PLUGIN = str(Path(lensrain.__file__).parent)
TRIALS = 40


def interrupted(job, at_line, files=PLUGIN):
    """Raise KeyboardInterrupt at the nth line that the job runs in these files. Returns how many it ran."""
    lines = 0

    def trace(frame, event, _):
        nonlocal lines
        if not frame.f_code.co_filename.startswith(files):
            return None
        lines += event == "line"
        if event == "line" and lines == at_line:
            raise KeyboardInterrupt
        return trace

    with contextlib.suppress(KeyboardInterrupt):
        before = sys.gettrace()  # A debugger's, or a coverage tool's.
        sys.settrace(trace)
        try:
            job()
        finally:
            sys.settrace(before)
    return lines


@pytest.mark.parametrize("kind", USERS)
def test_after_an_interrupted_draw_the_next_is_right_and_puts_back_no_stale_state(gl, kind):
    user, rng = USERS[kind](), np.random.default_rng(0)
    expected = user.picture()

    def draw_at(width):
        """At a new size, so that it has textures to make and uniforms to change."""
        GL.glViewport(0, 0, width, SIZE[1] // 2)
        user.draw()

    lines = interrupted(lambda: draw_at(20), 0)
    for trial, line in enumerate(rng.integers(1, lines, TRIALS)):
        GL.glEnable(GL.GL_CULL_FACE)
        interrupted(lambda: draw_at(21 + trial), line)  # noqa: B023
        GL.glDisable(GL.GL_CULL_FACE)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
        GL.glViewport(0, 0, *SIZE)
        before = glstate.record()
        user.draw()
        assert glstate.changes(before, glstate.record()) == {}
        assert np.array_equal(user.picture(), expected), line
    user.owner.close()


@pytest.mark.parametrize("from_texture", [False, True])
def test_an_interrupt_in_the_code_that_borrows_the_games_buffers_leaves_them_as_they_were(gl, from_texture):
    rain = USERS["lens"]().owner
    source = glhost.texture(SCENE) if from_texture else None
    glhost.framebuffer((32, 18), GL.GL_SRGB8_ALPHA8, buffers=2)
    GL.glReadBuffer(GL.GL_COLOR_ATTACHMENT1)
    files = tuple(str(Path(PLUGIN, "gl", name)) for name in ("frame.py", "game_texture.py", "context.py"))
    names = GL.GL_READ_BUFFER, GL.GL_DRAW_BUFFER1, GL.GL_VERTEX_ARRAY_BINDING, GL.GL_SAMPLER_BINDING

    def state():
        return [*map(glhost.integer, names), glhost.ES or GL.glIsEnabled(GL.GL_FRAMEBUFFER_SRGB)]

    def draw():
        rain.draw(source=source)

    before = state()
    draw()
    lines = interrupted(draw, 0, files)
    assert lines > 50
    for line in range(1, lines + 1):
        interrupted(draw, line, files)
        assert state() == before, line


@pytest.mark.parametrize("kind", ["lens", "glass", "world"])
def test_after_an_interrupted_update_the_rain_goes_on(gl, kind):
    user, rng = USERS[kind](), np.random.default_rng(0)
    lines = interrupted(user.update, 0)
    for line in rng.integers(1, lines, TRIALS):
        interrupted(user.update, line)
        user.update()
        drops = user.owner.drops
        assert len(drops) > 50 and np.isfinite(drops["radius"]).all()
        assert kind == "world" or (np.diff(drops["id"]) > 0).all()
        user.picture()
