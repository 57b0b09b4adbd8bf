"""Windows with two pixels to a point, as on a Retina screen. `.ci/platforms hidpi` opens a real one."""

import contextlib

import numpy as np
import pygame
import pytest

from demo_game.window import Window

from .. import glhost
from .scene import SCENE, press, saved, wet

WET = ("--profile", "bike_mounted")


@pytest.fixture(autouse=True)
def dense_screen(monkeypatch):
    """The drawable is twice the size that pygame is asked for, and tells."""
    set_mode, in_pixels = pygame.display.set_mode, pygame.display.get_window_size

    def doubled(size, *arguments, **keywords):
        set_mode((2 * size[0], 2 * size[1]), *arguments, **keywords)
        return pygame.Surface(size)

    monkeypatch.setattr(pygame.display, "set_mode", doubled)
    monkeypatch.setattr(pygame.display, "get_window_size", lambda: tuple(side // 2 for side in in_pixels()))


def check_wet_around_the_dry_rectangle(shot):
    """It is 10,5,100,30 in points."""
    rained_on = wet(shot)
    assert not rained_on[10:70, 20:220].any()
    for beside in (np.s_[:10, 20:220], np.s_[70:80, 20:220], np.s_[10:70, :20], np.s_[10:70, 220:240]):
        assert rained_on[beside].any()
    assert rained_on[:90, 220:].mean() > 0.05 and rained_on[90:, 160:].mean() > 0.05


def test_run_covers_every_pixel_and_takes_dry_in_points(lensrain):
    game = """
        import pygame
        from tests import glhost
        from tests.tools.scene import SCENE
        glhost.open_window((160, 90))
        glhost.show(SCENE / 255)
        pygame.display.flip()
    """
    assert lensrain("run", *WET, "--dry=10,5,100,30", "--screenshot=a.png", "game.py", game=game).status == 0
    check_wet_around_the_dry_rectangle(saved("a.png"))


def test_the_preview_fills_its_window(lensrain, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(2000, 2000)])
    seen = []

    def each_flip(number):
        seen.append(np.rint(glhost.pixels((0, 0, 1440, 810)) * 255))
        press(pygame.K_ESCAPE)

    assert lensrain("preview", "scene.png", "--intensity=0", each_flip=each_flip).status == 0
    [frame] = seen
    assert (frame[:390] == SCENE[0, 0]).all() and (frame[420:710] == SCENE[-1, 0]).all()
    assert frame[710:, -1].max() < 30  # The bar of keys is 50 points high, and reaches the right edge.


def test_the_demo_draws_at_the_size_in_pixels_and_keeps_its_size_through_fullscreen(monkeypatch):
    with contextlib.closing(Window((64, 48), headless=False)) as window:
        assert window.picture().size == (128, 96) and glhost.viewport() == (0, 0, 128, 96)
        asked = []
        monkeypatch.setattr(pygame.display, "set_mode", lambda size, *_, **__: asked.append(size))
        window.toggle_fullscreen()
        window.toggle_fullscreen()
        assert asked[-1] == (64, 48)
