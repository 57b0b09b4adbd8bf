"""Time and memory at ten times the drops, rivulets, panes and pixels: `python -m benchmarks.scaling`."""

import dataclasses
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

from .cases import FRAME, RACING, frame, scene, table, wet  # isort: skip - it sets the environment for pygame.
from .vignette import SIZE, Vignette, open_window  # isort: skip

import numpy as np
from pyglm import glm

from lensrain import GlassRain, LensRain, Pane, Profile

from . import objects
from .lens import standing

Subject = tuple[LensRain | GlassRain, Callable[[], object], tuple[int, int]]


def drops(times: int) -> Subject:
    rain = standing(1000 * times, 0.003)
    return rain, partial(frame, rain, {}), SIZE


def rivulets(times: int) -> Subject:
    """Slow runners in a row, each with a long rivulet."""
    changes: dict[str, Any] = {
        "run_speed": 0.02,
        "slide_radius": 0.005,
        "rivulets": 1,
        "beads": 0,
        "stutter": 0,
        "veil": 0,
    }
    rain = LensRain(dataclasses.replace(Profile.load("cockpit"), glass=(), **changes), intensity=0, seed=1)
    for x in np.linspace(0.05, 0.95, 6 * times).tolist():
        rain.add_drop(x, 0.05, 0.009)
    rain.update(2)
    return rain, partial(frame, rain, {}), SIZE


def panes(times: int) -> Subject:
    square = np.array([(0, 0, -2), (0.4, 0, -2), (0.4, 0.4, -2), (0, 0.4, -2)])
    places = [(0.45 * (nth % 5) - 1.1, -0.45 * (nth // 5), 0) for nth in range(times)]
    glass = GlassRain([Pane(np.add(square, place)) for place in places], seed=1)
    glass.soak()

    def work() -> None:
        glass.update(FRAME)
        glass.draw(glm.mat4(), glm.perspective(1, SIZE[0] / SIZE[1], 0.1, 10))

    return glass, work, SIZE


def pixels(times: int) -> Subject:
    rain = wet("third_person", RACING)
    return rain, partial(frame, rain, RACING), (round(SIZE[0] * times**0.5), round(SIZE[1] * times**0.5))


def main() -> None:
    print(f"{open_window()}\n")
    vignette = Vignette()
    rows: list[tuple[object, ...]] = [
        ("Ten times", "Cost", "x10", "Python, MB", "x10", "Textures, MB", "x10")
    ]
    for label, build in (
        ("1,000 drops", drops),
        ("6 rivulets", rivulets),
        ("1 pane", panes),
        ("1280x720 pixels", pixels),
    ):
        results = []
        for times in (1, 10):
            (rain, work, size), held = build(times), objects.texture_bytes()
            with rain:
                cost = vignette.measure(work, before=scene(size))
                textures = (objects.texture_bytes() - held) / 1e6
                tracemalloc.start()
                rain.restore(rain.snapshot())
                for _ in range(4):
                    work()
                results.append((cost, tracemalloc.get_traced_memory()[1] / 1e6, textures))
                tracemalloc.stop()
        rows.append((label, *(cell for pair in zip(*results, strict=True) for cell in pair)))
    table(*rows)


if __name__ == "__main__":
    main()
