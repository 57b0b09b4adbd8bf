"""One window and one LensRain for all of a module's tests, so that each shader is compiled once.

A module that uses them cannot also use `gl`, which opens another window.
"""

import pytest

from lensrain import LensRain

from .. import glhost, rains
from ..glhost import GL


@pytest.fixture(scope="module")
def shared_rain():
    with glhost.window(), LensRain() as rain:
        yield rain


@pytest.fixture
def still(shared_rain):
    """As `rains.still`, but each call starts the same LensRain afresh."""

    def start(*drops, **changes):
        shared_rain.restore(rains.still(*drops, **changes).snapshot())
        return shared_rain

    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
    GL.glViewport(0, 0, *glhost.SIZE)
    shared_rain.sky = shared_rain.lamps = None
    shared_rain.quality, shared_rain.scene_size = "high", (128, 64)
    yield start
    assert GL.glGetError() == GL.GL_NO_ERROR
