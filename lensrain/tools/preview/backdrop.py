"""What the preview's window and its files share: the screenshot, and a screen to draw on."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from ... import files, pictures
from ...errors import GLError
from ..command import tell
from ..live.gl_screen import GLScreen
from ..live.live_rain import LiveRain
from ..live.screens import Screen, SurfaceScreen

_NAME = "lensrain preview"
_UNSEEN_DRIVERS = ("offscreen", "dummy")
_DEEP_WHITE = 65535


def read_screenshot(path: Path) -> Image.Image:
    picture = pictures.read(path)
    if pictures.is_deep(picture):
        white = 1.0 if picture.mode == "F" else _DEEP_WHITE
        shares = np.nan_to_num(np.asarray(picture, np.float32)).clip(0, white) / white
        picture = Image.fromarray(np.rint(shares * 255).astype(np.uint8))
    with files.naming(path):
        return picture.convert("RGBA").convert("RGB")


def tell_problems(live: LiveRain) -> None:
    for problem in live.new_problems():
        tell(_NAME, problem)


@contextlib.contextmanager
def open_screen(size: tuple[int, int], *, hidden: bool) -> Iterator[Screen]:
    """With OpenGL where there is any, because the Surface renderer leaves some effects out."""
    screen: Screen
    try:
        try:
            start_display()
            flags = pygame.OPENGL | pygame.DOUBLEBUF | (pygame.HIDDEN if hidden else 0)
            pygame.display.set_mode((1, 1) if hidden else size, flags)
            screen = GLScreen(size if hidden else None)
            screen.keep()  # Fails now if the context will not do.
        except (pygame.error, GLError) as error:
            tell(_NAME, f"drawing without OpenGL ({error})")
            surface = pygame.Surface(size, depth=32) if hidden else pygame.display.set_mode(size)
            screen = SurfaceScreen(surface)
        yield screen
    finally:
        pygame.display.quit()


def start_display() -> bool:
    """False if there is no display, and SDL fell back to windows that nobody can see."""
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux" and not (chosen or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))):
        os.environ["SDL_VIDEODRIVER"] = "offscreen"  # Left to search, SDL complains on stderr.
    pygame.display.init()
    return bool(chosen) or pygame.display.get_driver() not in _UNSEEN_DRIVERS
