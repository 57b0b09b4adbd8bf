"""Makes the README's clip and its picture of each camera: `python -m demo_game.media`."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from lensrain import LensRain
from lensrain.tools import console, outputs
from lensrain.tools.clip import Clip

from .play import open_app
from .settings import Settings
from .window import Window

FOLDER = Path("docs/media")
SIZE, CLIP_SIZE = (1280, 720), (800, 450)
FRAME_SECONDS = 1 / 25
CLIP_QUALITY = 62


class Take(NamedTuple):
    camera: str
    light: str
    start: float  # seconds into the race
    frames: int
    still: int  # the frame that is kept as this camera's picture


TAKES = (
    Take("third_person", "day", 7.0, 46, 22),
    Take("cockpit", "dusk", 2.2, 42, 30),
    Take("tv_replay", "night", 42.05, 38, 1),
    Take("bike_mounted", "day", 18.0, 36, 20),
)


def film(take: Take, size: tuple[int, int]) -> Iterator[Image.Image]:
    settings = Settings(take.camera, take.light, quality="high")
    with (
        contextlib.closing(Window(size, headless=True, depth=False)) as window,
        open_app(window, "race", settings, LensRain(take.camera, seed=settings.seed)) as app,
    ):
        for frame in range(-round(take.start / FRAME_SECONDS), take.frames):
            app.update(FRAME_SECONDS)
            if frame >= 0:
                app.draw(hud=False)
                yield window.picture()


def make_media(folder: Path, takes: tuple[Take, ...] = TAKES, size: tuple[int, int] = SIZE) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    done, total = 0, sum(take.frames for take in takes)
    with contextlib.closing(Clip(folder / "race.webp", CLIP_SIZE, CLIP_QUALITY)) as clip:
        for take in takes:
            for frame, picture in enumerate(film(take, size)):
                clip.add(picture, FRAME_SECONDS)
                if frame == take.still:
                    outputs.save_still(folder / f"{take.camera}.jpg", picture)
                done += 1
                console.show_recording(done, total)
        clip.save()
    print(f"\nwrote {folder.resolve()}", file=sys.stderr)


if __name__ == "__main__":
    make_media(FOLDER)
