"""The main loop: live, or frame by frame into a screenshot or a clip."""

import contextlib
import itertools
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from lensrain import LensRain
from lensrain.tools import console, outputs
from lensrain.tools.clip import Clip

from .settings import Settings
from .window import Window

if TYPE_CHECKING:
    from .app import App

FRAME_SECONDS = 1 / 60
LONGEST_FRAME = 0.25  # after a stall the game slows down rather than jumps
MAX_FPS = 144


@contextlib.contextmanager
def open_app(window: Window, scene_name: str, settings: Settings, lens: LensRain) -> Iterator["App"]:
    # Imported late: these need the GL library, whose absence the window has explained by now.
    from .app import App

    if scene_name == "lab":
        from .lab import LabScene

        app = App(window, settings, lens, LabScene(settings, lens))
    else:
        from .race.scene import RaceScene

        app = App(window, settings, lens, RaceScene(settings, lens))
    with contextlib.closing(app):
        yield app


def play(
    app: "App", window: Window, frames: int | None, screenshot: Path | None, record: Path | None
) -> None:
    """Run for `frames`, or until the player quits. Counted or recorded frames last 1/60 s each."""
    # A stall does not show in frames of a fixed length. A software renderer compiles so slowly that
    # preparing would double or treble its start.
    if not (frames or record or window.in_software):
        app.prepare()
    clock = pygame.time.Clock()
    with contextlib.ExitStack() as stack:
        clip = stack.enter_context(contextlib.closing(Clip(record, window.size))) if record else None
        for frame in itertools.count(1):
            for event in pygame.event.get():
                app.handle(event)
            elapsed = clock.tick(0 if window.headless else 60 if frames or clip else MAX_FPS) / 1000
            app.update(FRAME_SECONDS if frames or clip else min(elapsed, LONGEST_FRAME))
            app.draw()
            if clip:
                clip.add(window.picture(), FRAME_SECONDS)
                console.show_recording(frame, frames)
            if frame == frames or not app.running:
                break
            window.show()
        if clip:
            print(file=sys.stderr)
            clip.save()
        if screenshot:
            outputs.save_still(screenshot, window.picture())
    for path in filter(None, (record, screenshot)):
        console.say(f"wrote {path.resolve()}")
