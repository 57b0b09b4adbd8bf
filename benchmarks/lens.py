"""What the lens pass costs. `python -m benchmarks.lens` prints the tables of docs/speed.md, and a plot."""

import argparse
import dataclasses
import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from .vignette import CYCLE, SIZE, Vignette, open_window  # isort: skip - it sets the environment for pygame.

import numpy as np
import pygame
from OpenGL import GL

from lensrain import LensRain, Profile

from . import calls, objects, plot

FRAME = 1 / 60
RACING = {"speed": 60.0}
# Each case: its profile, its intensity and what update is told, and its limit in vignettes.
CASES: dict[str, tuple[str, dict[str, Any], float]] = {
    "third_person": ("third_person", RACING, 1.0),
    "cockpit": ("cockpit", RACING, 3.0),
    "tv_replay": ("tv_replay", {"fov_deg": 30.0}, 1.1),
    "bike_mounted": ("bike_mounted", RACING, 3.0),
    "third_person in full spray": ("third_person", {**RACING, "spray": 1.0}, 4.0),
    "cockpit in full spray": ("cockpit", {**RACING, "spray": 1.0}, 4.0),
    "bike_mounted flat out in full spray": ("bike_mounted", {"speed": 80.0, "spray": 1.0}, 4.0),
    "tv_replay at 8 degrees": ("tv_replay", {"fov_deg": 8.0}, 4.0),
    "cockpit in a downpour": ("cockpit", {**RACING, "intensity": 4.0}, 4.0),
    "bike_mounted in a downpour": ("bike_mounted", {**RACING, "intensity": 4.0}, 4.0),
}
CAMERAS = [case for case, (name, _, _) in CASES.items() if case == name]
RESOLUTIONS = (SIZE, (1920, 1080), (3840, 2160))
DROP_COUNTS = (100, 1000, 10000)


class Bench:
    def __init__(self, rounds: int) -> None:
        self.renderer = open_window()
        self._vignette = Vignette()
        self._rounds = rounds

    def cost(self, work: Callable[[], object], before: Callable[[], object] = lambda: None) -> float:
        return self._vignette.cost(work, before=before, rounds=self._rounds)

    def frame_cost(self, rain: LensRain, conditions: dict[str, Any], before: Callable[[], object]) -> float:
        return self.cost(partial(frame, rain, conditions), before)


def advance(rain: LensRain, conditions: dict[str, Any], dt: float = FRAME) -> None:
    rain.update(dt, **{name: value for name, value in conditions.items() if name != "intensity"})


def frame(rain: LensRain, conditions: dict[str, Any]) -> None:
    advance(rain, conditions)
    rain.draw()


def wet(name: str, conditions: dict[str, Any]) -> LensRain:
    rain = LensRain(name, seed=1, intensity=conditions.get("intensity", 1))
    for _ in range(8):
        advance(rain, conditions, 2)
    return rain


def standing(count: int, radius: float, **options: Any) -> LensRain:
    """Drops on a grid, which neither touch nor fade, though every step still searches for contacts."""
    profile = dataclasses.replace(Profile.load("third_person"), lifetime=45, evaporation=0, slide_radius=0.5)
    rain, side = LensRain(profile, intensity=0, **options), int(count**0.5 + 0.999)
    for row, column in (divmod(i, side) for i in range(count)):
        rain.add_drop((column + 0.5) / side, (row + 0.5) / side, radius)
    return rain


def scene(size: tuple[int, int] = SIZE, *, night: bool = False) -> Callable[[], None]:
    """What draws the game's frame: a plain day in the window, or at another size in a framebuffer."""
    framebuffer = 0
    if size != SIZE:
        framebuffer, colour = GL.glGenFramebuffers(1), GL.glGenRenderbuffers(1)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
        GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, colour)
        GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, GL.GL_RGBA8, *size)
        GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, GL.GL_RENDERBUFFER, colour)

    def draw() -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
        GL.glViewport(0, 0, *size)
        GL.glClearColor(*[0.05 if night else 0.5] * 3, 1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glEnable(GL.GL_SCISSOR_TEST)
        GL.glClearColor(1, 1, 1, 1)
        for x in (200, 550, 900):
            GL.glScissor(x, 450, 16, 16)
            GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glDisable(GL.GL_SCISSOR_TEST)

    return draw


def table(*rows: tuple[object, ...]) -> None:
    lines = [
        " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in row) for row in rows
    ]
    lines.insert(1, " | ".join(["---"] * len(rows[0])))
    print("\n".join(f"| {line} |" for line in lines), end="\n\n", flush=True)


def cameras(bench: Bench) -> dict[str, tuple[float, float]]:
    rows: list[tuple[object, ...]] = [("Case", "Drops", "By day", "At night", "Limit", "`update` alone")]
    by_day = {}
    for case, (name, conditions, limit) in CASES.items():
        with wet(name, conditions) as rain:
            day, night = (bench.frame_cost(rain, conditions, scene(night=dark)) for dark in (False, True))
            update = bench.cost(partial(advance, rain, conditions))
            rows.append((case, len(rain.drops), day, night, limit, update))
            by_day[case] = day, limit
    with LensRain(intensity=0) as rain:
        rows.append(("A dry lens", 0, bench.frame_cost(rain, RACING, scene()), "", 0.02, ""))
    table(*rows)
    return by_day


def by_resolution(bench: Bench) -> dict[int, float]:
    rows: list[tuple[object, ...]] = [
        ("Frame", "third_person", "bike_mounted", "GL memory of third_person, MB")
    ]
    costs = {}
    for size in RESOLUTIONS:
        with wet("third_person", RACING) as light, wet("bike_mounted", RACING) as heavy:
            draw = scene(size)
            costs[size[0] * size[1]] = bench.frame_cost(light, RACING, draw)
            megabytes = objects.texture_bytes() / 1e6 - SIZE[0] * SIZE[1] * 4 / 1e6  # Less the vignette's.
            heavy_cost = bench.frame_cost(heavy, RACING, draw)
            rows.append(("{}x{}".format(*size), costs[size[0] * size[1]], heavy_cost, megabytes))
    table(*rows)
    return costs


def by_drops(bench: Bench) -> dict[int, float]:
    rows: list[tuple[object, ...]] = [
        ("Drops of radius 0.004", "Cost", "`update` alone", "Peak Python memory, MB")
    ]
    costs = {}
    for count in DROP_COUNTS:
        with standing(count, 0.004) as rain:
            costs[count] = bench.frame_cost(rain, {}, scene())
            update = bench.cost(lambda: rain.update(FRAME))
            tracemalloc.start()
            rain.restore(rain.snapshot())  # So that the water's own arrays are counted.
            rain.update(2 * FRAME)
            rain.draw()
            rows.append((len(rain.drops), costs[count], update, tracemalloc.get_traced_memory()[1] / 1e6))
            tracemalloc.stop()
    table(*rows)
    return costs


def the_articles_case(bench: Bench) -> None:
    rows: list[tuple[object, ...]] = [("100 drops of radius 0.03 that sample", "Cost")]
    for label, size in (("the 128x64 copy", (128, 64)), ("a copy at the frame's size", SIZE)):
        with standing(100, 0.03, scene_size=size) as rain:
            rows.append((label, bench.frame_cost(rain, {}, scene())))
    table(*rows)


def python_side() -> None:
    rows: list[tuple[object, ...]] = [("One frame", "GL calls", "Python time of update and draw, ms")]
    for case in CAMERAS:
        name, conditions, _ = CASES[case]
        with wet(name, conditions) as counted, wet(name, conditions) as timed:
            scene()()
            seconds = calls.python_seconds(partial(frame, timed, conditions))
            rows.append((case, calls.count(partial(frame, counted, conditions)), seconds * 1e3))
    table(*rows)


def surfaces(rounds: int) -> None:
    surface = pygame.surfarray.make_surface(np.random.default_rng(0).integers(0, 256, (*SIZE, 3), np.uint8))
    rows: list[tuple[object, ...]] = [("On a Surface", "Cost, in smoothscales to 128x64")]
    for case in CAMERAS:
        name, conditions, _ = CASES[case]
        rain, units, costs = wet(name, conditions), [], []
        for _ in range(rounds):
            start = time.perf_counter()
            pygame.transform.smoothscale(surface, (128, 64))
            middle = time.perf_counter()
            for _ in range(CYCLE):
                advance(rain, conditions)
                rain.draw(surface)
            units.append(middle - start)
            costs.append((time.perf_counter() - middle) / CYCLE)
        rows.append((case, statistics.median(costs) / statistics.median(units)))
    table(*rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--plot", type=Path, default=Path("lensrain-speed.png"), help="where to draw the plot"
    )
    parser.add_argument("--rounds", type=int, default=24, help="timings behind each figure")
    options = parser.parse_args()
    bench = Bench(options.rounds)
    print(f"{bench.renderer}\n")
    measured = cameras(bench), by_resolution(bench), by_drops(bench)
    the_articles_case(bench)
    python_side()
    surfaces(options.rounds)
    plot.draw(options.plot, bench.renderer, *measured)
    missed = [case for case, (cost, limit) in measured[0].items() if cost > limit]
    print(f"Over the limit by day: {', '.join(missed)}" if missed else "Within the limits by day")


if __name__ == "__main__":
    main()
