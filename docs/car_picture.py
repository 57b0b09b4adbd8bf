"""Makes the README's picture of the car: `python -m docs.car_picture`."""

import os
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import pygame
from OpenGL import GL
from PIL import Image

EXAMPLES, PICTURE = Path("examples"), Path("docs/media/car.jpg")
SIZE, FRAMES = (1280, 720), 9  # The wipers are then about half way out.


def frames() -> Iterator[float]:
    yield from [1 / 30] * FRAMES


def save() -> None:
    pixels = GL.glReadPixels(0, 0, *SIZE, GL.GL_RGB, GL.GL_UNSIGNED_BYTE)
    Image.frombytes("RGB", SIZE, pixels, "raw", "RGB", 0, -1).save(PICTURE, quality=88)


def main() -> None:
    sys.path.insert(0, str(EXAMPLES))
    held = mock.MagicMock(__getitem__=lambda _, key: key == pygame.K_w)
    with (
        mock.patch.multiple("road", SIZE=SIZE, frames=frames),
        mock.patch("pygame.key.get_pressed", lambda: held),
        mock.patch("pygame.display.flip", save),
    ):
        runpy.run_path(str(EXAMPLES / "car_cockpit.py"))


if __name__ == "__main__":
    main()
