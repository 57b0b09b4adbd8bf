"""What GlassRain costs, on the car of the examples. `python -m benchmarks.glass` prints the tables."""

import dataclasses
import pickle
import runpy
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from .cases import FRAME, scene, table  # isort: skip - it sets the environment for pygame.
from .vignette import SIZE, Vignette, open_window  # isort: skip

import numpy as np
from OpenGL import GL
from pyglm import glm

from lensrain import GlassRain, Pane, Profile

CAR = runpy.run_path(str(Path(__file__).parent.parent / "examples" / "car.py"))
PROJECTION = glm.perspective(glm.radians(60), SIZE[0] / SIZE[1], 0.05, 100)
AHEAD = glm.translate(-glm.vec3(CAR["EYE"]))
AWAY = glm.translate(glm.vec3(0, 0, 50))
CHASE = glm.lookAt(glm.vec3(0, 2, 5), glm.vec3(0, 1, -5), glm.vec3(0, 1, 0))
GRID = [glm.translate(glm.vec3(2.5 * (nth % 2), 0, -4 * nth)) for nth in range(12)]  # As at a race's start.
FAR_OFF = [glm.translate(model, glm.vec3(0, 0, -150)) for model in GRID]
SUNROOF = [(-0.4, 1.42, 0), (0.4, 1.42, 0), (0.4, 1.42, 0.5), (-0.4, 1.42, 0.5)]
ROUNDS = 24


def car(wipe_interval: float, count: int = 4) -> GlassRain:
    """With the first `count` of seven panes."""
    panes = Pane.from_mesh(*CAR["GLASS"], wipers=2)
    panes += [
        *(Pane(np.add(CAR[f"{side}_WINDOW"], (0, 0, 1.4))) for side in ("LEFT", "RIGHT")),
        Pane(SUNROOF),
    ]
    profile = dataclasses.replace(Profile.load("cockpit"), wipe_interval=wipe_interval)
    return GlassRain(panes[:count], profile, seed=1)


def windscreen(columns: int, rows: int, bulge: float) -> GlassRain:
    across, up = np.meshgrid(np.linspace(-1, 1, columns + 1), np.linspace(0, 1, rows + 1))
    grid = np.dstack([0.7 * across, 0.94 + 0.46 * up, -1 + 0.52 * up + bulge * (across**2 + up**2 / 2)])
    first = np.arange(across.size).reshape(across.shape)[:-1, :-1].reshape(-1, 1)
    triangles = np.vstack([np.add(first, (0, 1, columns + 1)), np.add(first, (1, columns + 2, columns + 1))])
    return GlassRain([Pane(grid.reshape(-1, 3), triangles)], seed=1)


def wet(glass: GlassRain, speed: float) -> GlassRain:
    glass.update(0, speed=speed)
    glass.soak()
    glass.update(2)
    return glass


def frame(glass: GlassRain, view: Any, models: Any) -> None:
    glass.update(FRAME)
    glass.draw(view, PROJECTION, models=models)


def milliseconds(work: Callable[[], object], calls: int) -> float:
    start = time.process_time()
    for _ in range(calls):
        work()
    return (time.process_time() - start) / calls * 1e3


def frames() -> None:
    """An update and a draw, in vignettes."""
    vignette, draw_scene = Vignette(), scene()

    def before() -> None:
        draw_scene()
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)

    rows: list[tuple[object, ...]] = [("Case", "Drops", "High", "Low", "Loading, s")]
    for case, build, speed, view, models in (
        ("The car at rest", partial(car, 0), 0, AHEAD, None),
        ("The car at 30 m/s", partial(car, 0), 30, AHEAD, None),
        ("The same, wiping all the time", partial(car, 1.2), 30, AHEAD, None),
        ("The car at 30 m/s, out of view", partial(car, 0), 30, AWAY, None),
        ("Twelve cars from a chase camera", partial(car, 0), 30, CHASE, GRID),
        ("Twelve cars 150 m away", partial(car, 0), 30, CHASE, FAR_OFF),
        ("A windscreen of 2 triangles", partial(windscreen, 1, 1, 0), 30, AHEAD, None),
        ("A windscreen of 10,000", partial(windscreen, 100, 50, 0.1), 30, AHEAD, None),
    ):
        start = time.perf_counter()
        with build() as glass:
            loading = time.perf_counter() - start
            wet(glass, speed).prepare()
            costs = []
            for glass.quality in ("high", "low"):
                work = partial(frame, glass, view, models)
                costs.append(vignette.measure(work, before=before, rounds=ROUNDS))
            rows.append((case, len(glass.drops), *costs, loading))
    table(*rows)


def updates() -> None:
    """More panes, over the windscreen alone, timed in turn."""
    rows: list[tuple[object, ...]] = [("`update`", "One pane, ms", "Four, over one", "Seven, over one")]
    for case, interval, speed in (("At rest", 0, 0), ("At 30 m/s", 0, 30), ("Wiping all the time", 1.2, 30)):
        steps = [partial(wet(car(interval, count), speed).update, FRAME) for count in (1, 4, 7)]
        rounds = [[milliseconds(step, 8) for step in steps] for _ in range(ROUNDS)]
        one, four, seven = map(statistics.median, zip(*rounds, strict=True))
        rows.append((case, one, four / one, seven / one))
    table(*rows)


def snapshots() -> None:
    rows: list[tuple[object, ...]] = [("Snapshot at 30 m/s", "Pickled, MB", "Taking it, ms", "Restoring, ms")]
    for case, count, splash in (("Four panes", 4, 0), ("Just after a splash", 4, 1), ("Seven panes", 7, 0)):
        glass = wet(car(0, count), 30)
        glass.splash(splash)
        glass.update(0.2)
        snapshot = glass.snapshot()
        times = (milliseconds(work, 10) for work in (glass.snapshot, partial(glass.restore, snapshot)))
        rows.append((case, len(pickle.dumps(snapshot)) / 1e6, *times))
    table(*rows)


def main() -> None:
    print(f"{open_window()}\n")
    frames()
    updates()
    snapshots()


if __name__ == "__main__":
    main()
