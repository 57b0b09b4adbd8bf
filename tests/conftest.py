"""A real OpenGL context for the tests. With none to be had they fail; they never skip."""

import os

os.environ["SDL_VIDEODRIVER"] = os.environ.get("LENSRAIN_TEST_DRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pytest

from . import glhost
from .stored import assert_as_stored  # noqa: F401 - a fixture


@pytest.fixture
def gl():
    """A fresh 640x360 compatibility context. A GL error or a leaked object at the end fails the test."""
    with glhost.window(), glhost.no_leaks():
        yield


@pytest.fixture
def gl_core():
    """The same, as OpenGL 3.3 core."""
    with glhost.window(core=True), glhost.no_leaks():
        yield
