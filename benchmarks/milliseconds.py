"""The README's table, in milliseconds on this machine: `python -m benchmarks.milliseconds`.

The processor's part is timed in a process with GALLIUM_NOOP, where Mesa takes every call and draws nothing.
The drawing is what a whole frame takes beyond that.
"""

import multiprocessing
import os
import statistics
from collections.abc import Callable
from functools import partial

from .cases import CAMERAS, CASES, RACING, frame, scene, table, wet  # isort: skip - it sets the environment.
from .vignette import CYCLE, SIZE, open_window, seconds  # isort: skip

import pygame
from OpenGL import GL

from . import glass, surface

ROUNDS = 60
FRAME_MS = 1000 / 60
CAR, SLOWEST = "A 3D car with wipers", "The slowest, in spray, a downpour or a zoom"
ALL_CASES = {"top_down": ("top_down", RACING)} | CASES


def milliseconds(work: Callable[[], object], before: Callable[[], object]) -> float:
    """The median of the means of four frames, since the water steps on only some."""

    def one_frame() -> float:
        before()
        return seconds(work)

    means = [statistics.mean(one_frame() for _ in range(CYCLE)) for _ in range(ROUNDS)]
    return statistics.median(means) * 1e3


def with_opengl(draws: bool) -> dict[str, float]:
    if not draws:
        os.environ["GALLIUM_NOOP"] = "1"
    open_window()
    draw_scene, times = scene(), {}
    draw_scene()
    for case, (name, conditions) in ALL_CASES.items():
        with wet(name, conditions) as rain:
            rain.prepare()
            times[case] = milliseconds(partial(frame, rain, conditions), draw_scene)
    GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
    with glass.wet(glass.car(wipe_interval=1.2), speed=30) as car:
        car.prepare()
        times[CAR] = milliseconds(partial(glass.frame, car, glass.AHEAD, None), draw_scene)
    return times


def on_a_surface(quality: str) -> dict[str, float]:
    screen, picture = pygame.Surface(SIZE, 0, 32), surface.picture(SIZE, night=False).convert(32)
    times = {}
    for case, (name, conditions) in ALL_CASES.items():
        rain = wet(name, conditions)
        rain.quality = quality  # type: ignore[assignment]
        rain.prepare(source=screen)
        work = partial(surface.frame, rain, conditions, screen)
        times[case] = milliseconds(work, partial(screen.blit, picture, (0, 0)))
    return times


def main() -> None:
    with multiprocessing.get_context("spawn").Pool(1) as other_process:
        processor = other_process.apply(with_opengl, [False])
    drawing = {case: whole - processor[case] for case, whole in with_opengl(True).items()}
    columns = [processor, drawing, on_a_surface("high"), on_a_surface("low")]
    for column in columns:
        column[SLOWEST] = max(column[case] for case in ALL_CASES)

    def cell(time: float | None) -> str:
        return "Needs OpenGL" if time is None else f"{time:.1f} ms ({time / FRAME_MS:.0%})"

    cases = [*CAMERAS, "top_down", SLOWEST, CAR]
    table(
        ("Camera", "OpenGL: the processor", "OpenGL: the drawing", "Surface", "Surface, low"),
        *((case, *(cell(column.get(case)) for column in columns)) for case in cases),
    )


if __name__ == "__main__":
    main()
