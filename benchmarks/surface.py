"""What the lens pass costs on a Surface: `python -m benchmarks.surface [--size 800x600] [WORD ...]`.

The unit is one smoothscale of the frame to 128x64, timed in turn with the work. Words pick the cases that
have them. Times are the process's own, which other programs disturb less.
"""

import argparse
import time

from .cases import RACING, CASES, Conditions, advance, table, wet  # isort: skip
from .vignette import SIZE, Cost  # isort: skip

import numpy as np
import pygame

QUALITIES = ("high", "medium", "low")
FRAMES = 48


def picture(size: tuple[int, int], *, night: bool) -> pygame.Surface:
    """Noise, and by night some lamps in it."""
    levels = np.random.default_rng(0).integers(0, 40 if night else 256, (*size, 3), np.uint8)
    surface = pygame.surfarray.make_surface(levels)
    for x in (0.15, 0.43, 0.7) if night else ():
        pygame.draw.circle(surface, "white", (x * size[0], 0.37 * size[1]), size[1] / 80)
    return surface


def costs(name: str, conditions: Conditions, size: tuple[int, int]) -> list[Cost]:
    """At each quality and then at night, a frame of each in turn."""
    day, night, screen = picture(size, night=False), picture(size, night=True), pygame.Surface(size, 0, 32)
    runs = []
    for quality, scene in [*((quality, day) for quality in QUALITIES), ("high", night)]:
        rain = wet(name, conditions)
        rain.quality = quality  # type: ignore[assignment]
        rain.prepare(source=screen)
        runs.append((rain, scene))
    units, frames = [], []
    for _ in range(FRAMES):
        for rain, scene in runs:
            screen.blit(scene, (0, 0))
            start = time.process_time()
            pygame.transform.smoothscale(screen, (128, 64))
            middle = time.process_time()
            advance(rain, conditions)
            rain.draw(screen)
            frames.append(time.process_time() - middle)
            units.append(middle - start)
    return [Cost.of(frames[nth :: len(runs)], float(np.median(units))) for nth in range(len(runs))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="{}x{}".format(*SIZE))
    parser.add_argument("words", nargs="*")
    arguments = parser.parse_args()
    width, height = map(int, arguments.size.split("x"))
    rows: list[tuple[object, ...]] = [(f"{width}x{height}", *map(str.title, QUALITIES), "High, at night")]
    for case, (name, conditions) in ({"top_down": ("top_down", RACING)} | CASES).items():
        if not arguments.words or any(word in case for word in arguments.words):
            rows.append((case, *costs(name, conditions, (width, height))))
    table(*rows)


if __name__ == "__main__":
    main()
