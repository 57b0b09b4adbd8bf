"""`lensrain preview -o`: rain over a screenshot, as a still or a clip."""

import argparse
import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from .. import files, pictures
from ..arguments import checks
from ..errors import GLError
from . import bake_options, console, outputs, preview_baker
from .clip import Clip
from .command import tell
from .gl_screen import GLScreen
from .live_rain import LiveRain
from .screens import Screen, SurfaceScreen

_NAME = "lensrain preview"
_UNSEEN_DRIVERS = ("offscreen", "dummy")
_DEEP_WHITE = 65535
_FRAME_SECONDS = 0.04  # GIF counts in hundredths of a second.
_MAX_FRAMES = 250
_LARGEST_CLIP = (1280, 1280)


def write(source: Path, live: LiveRain, output: Path, frames: int) -> None:
    outputs.check(output, outputs.STILLS_AND_CLIPS, [source, *live.files])
    checks.number("--frames", frames, 1, _MAX_FRAMES)
    picture = read_screenshot(source)
    is_clip = output.suffix.lower() in outputs.CLIPS
    if is_clip:
        picture.thumbnail(_LARGEST_CLIP, Image.Resampling.LANCZOS)
    tell_problems(live)
    with open_screen(picture.size, hidden=True) as screen:
        screen.paint(picture)
        screen.keep()
        live.soak(screen.draw)

        def next_frame() -> Image.Image:
            screen.put_back()
            screen.draw(live.rain)
            live.advance(_FRAME_SECONDS)
            return screen.read() or picture

        if is_clip:
            with contextlib.closing(Clip(output, picture.size, outputs.QUALITY)) as clip:
                for _ in console.progress("drawing", range(frames)):
                    clip.add(next_frame(), _FRAME_SECONDS)
                clip.save()
        else:
            outputs.save_still(output, next_frame())
    console.say(f"wrote {output}")


@contextlib.contextmanager
def baking(live: LiveRain, options: argparse.Namespace) -> Iterator[None]:
    """Give the rain the shapes of --masks. A window shows a bad mask's error and waits for the next save."""
    chosen = bake_options.checked(options)
    if not options.masks:
        if chosen != bake_options.BakeOptions():
            raise ValueError("the baking options need --masks")
        yield
        return
    if options.textures:
        raise ValueError("--masks and --textures both give the drops their shapes; leave one out")
    if options.output:
        # A picture in a folder of masks is a mask, so it must not be written over either.
        in_folders = [folder / options.output.name for folder in options.masks]
        outputs.check(options.output, outputs.STILLS_AND_CLIPS, options.masks + in_folders)
    with preview_baker.start(options.masks, chosen) as baker:
        first = live.follow(baker)
        if first.errors and (options.output or first.is_last):
            raise ValueError("; ".join(first.errors))
        yield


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
