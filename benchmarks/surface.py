"""What the lens pass costs on a Surface: `python -m benchmarks.surface [--size 800x600] [WORD ...]`.

The unit is one smoothscale of the frame to 128x64, timed in turn with the work. Words pick the cases that
have them. Times are the process's own, which other programs disturb less.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from .cases import CASES, RACING, Conditions, advance, table, wet  # isort: skip
from .vignette import SIZE, Cost  # isort: skip

import numpy as np
import pygame

from lensrain import LensRain

Size = tuple[int, int]

FRAMES = 80
PLAYS = 2  # Each frame's time is the least of these, which leaves out the machine's own hitches.
# For each column: the quality, and whether it is night.
COLUMNS = {
    "High": ("high", False),
    "At night": ("high", True),
    "Medium": ("medium", False),
    "Low": ("low", False),
}


def picture(size: Size, *, night: bool) -> pygame.Surface:
    """Noise, and by night three lamps in it."""
    levels = np.random.default_rng(0).integers(0, 40 if night else 256, (*size, 3), np.uint8)
    surface = pygame.surfarray.make_surface(levels)
    for x in (0.15, 0.43, 0.7) if night else ():
        pygame.draw.circle(surface, "white", (x * size[0], 0.37 * size[1]), size[1] / 80)
    return surface


def play(screen: pygame.Surface, scene: pygame.Surface, work: Callable[[], object]) -> list[float]:
    """The cost of each frame's work, in smoothscales."""
    units, frames = [], []
    for _ in range(FRAMES):
        screen.blit(scene, (0, 0))
        start = time.process_time()
        pygame.transform.smoothscale(screen, (128, 64))
        middle = time.process_time()
        work()
        frames.append(time.process_time() - middle)
        units.append(middle - start)
    unit = float(np.median(units))
    return [seconds / unit for seconds in frames]


def frame(rain: LensRain, conditions: Conditions, screen: pygame.Surface) -> None:
    advance(rain, conditions)
    rain.draw(screen)


def row(name: str, conditions: Conditions, size: Size) -> list[object]:
    rain, screen = wet(name, conditions), pygame.Surface(size, 0, 32)
    rain.prepare(source=screen)
    start, columns = rain.snapshot(), []
    for rain.quality, night in COLUMNS.values():  # type: ignore[assignment]
        plays = []
        for _ in range(PLAYS):
            rain.restore(start)
            plays.append(play(screen, picture(size, night=night), partial(frame, rain, conditions, screen)))
        columns.append(np.min(plays, axis=0).tolist())
    return [Cost.of(frames, 1) for frames in columns]


def game(size: Size) -> None:
    """Under `lensrain run`, all that the rain costs is in `flip`."""
    screen = pygame.display.set_mode(size)
    scene = picture(size, night=False)
    print(
        Cost.of(np.min([play(screen, scene, pygame.display.flip) for _ in range(PLAYS)], axis=0).tolist(), 1)
    )


def under_run(name: str, size: str) -> str:
    command = f"-m lensrain run --profile {name} --speed 0.75 -m benchmarks.surface --size {size} --game"
    headless = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    return subprocess.check_output([sys.executable, *command.split()], env=headless, text=True).strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="{}x{}".format(*SIZE))
    parser.add_argument("--game", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("words", nargs="*", default=[""])
    arguments = parser.parse_args()
    width, height = map(int, arguments.size.split("x"))
    if arguments.game:
        game((width, height))
        return
    rows: list[tuple[object, ...]] = [(arguments.size, *COLUMNS, "Under `lensrain run`")]
    for case, (name, conditions) in ({"top_down": ("top_down", RACING)} | CASES).items():
        if any(word in case for word in arguments.words):
            whole = under_run(name, arguments.size) if case == name else ""
            rows.append((case, *row(name, conditions, (width, height)), whole))
    table(*rows)


if __name__ == "__main__":
    main()
