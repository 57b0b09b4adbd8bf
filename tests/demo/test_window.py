"""The demo's window, on drivers with and without vsync, and with no window to see."""

import contextlib
import os

import numpy as np
import pygame
import pytest

from demo_game.window import Window

from ..glhost import GL


@pytest.mark.parametrize(("available", "expected"), [(True, [1, 1]), (False, [1, 0, 0])])
def test_it_asks_for_vsync_until_the_driver_refuses(monkeypatch, available, expected):
    asked, set_mode = [], pygame.display.set_mode

    def driver(size, flags, vsync=0):
        asked.append(vsync)
        if vsync and not available:
            raise pygame.error("regular vsync for OpenGL not available")
        return set_mode(size, flags & ~pygame.FULLSCREEN)

    monkeypatch.setattr(pygame.display, "set_mode", driver)
    with contextlib.closing(Window((64, 48), headless=False)) as window:
        window.toggle_fullscreen()
    assert asked == expected


def test_a_headless_picture_has_its_size_and_does_not_come_from_the_hidden_window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", os.environ["SDL_VIDEODRIVER"])  # to be put back afterwards
    with contextlib.closing(Window((2100, 40), headless=True)) as window:
        window.use()
        GL.glClearColor(0, 1, 0, 1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
        GL.glClearColor(1, 0, 0, 1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        picture = window.picture()
    assert picture.size == (2100, 40)
    assert (np.asarray(picture) == (0, 255, 0)).all()
