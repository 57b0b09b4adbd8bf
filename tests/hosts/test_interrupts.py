"""An exception at any line of the plugin leaves the calls that follow sound."""

import contextlib
import sys
from pathlib import Path

import numpy as np
import pytest

import lensrain

from .. import glstate
from ..glhost import GL
from .users import SIZE, USERS

PLUGIN = str(Path(lensrain.__file__).parent)
TRIALS = 40


def interrupted(job, at_line):
    """Raise KeyboardInterrupt at the nth line that the job runs in the plugin. Returns how many it ran."""
    lines = 0

    def trace(frame, event, _):
        nonlocal lines
        if not frame.f_code.co_filename.startswith(PLUGIN):
            return None
        lines += event == "line"
        if event == "line" and lines == at_line:
            raise KeyboardInterrupt
        return trace

    with contextlib.suppress(KeyboardInterrupt):
        sys.settrace(trace)
        try:
            job()
        finally:
            sys.settrace(None)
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
