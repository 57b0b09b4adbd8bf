"""What GlassRain costs, on the car of the examples. `python -m benchmarks.glass` prints the table."""

import dataclasses
import runpy
import time
from functools import partial
from pathlib import Path
from typing import Any

from .cases import FRAME, scene, table  # isort: skip - it sets the environment for pygame.
from .vignette import SIZE, Vignette, open_window  # isort: skip

import numpy as np
from OpenGL import GL
from pyglm import glm

from lensrain import GlassRain, Pane, Profile, Wiper

CAR = runpy.run_path(str(Path(__file__).parent.parent / "examples" / "car.py"))
PROJECTION = glm.perspective(glm.radians(60), SIZE[0] / SIZE[1], 0.05, 100)
AHEAD = glm.translate(-glm.vec3(CAR["EYE"]))
AWAY = glm.translate(glm.vec3(0, 0, 50))


def car(wipe_interval: float) -> GlassRain:
    windows = [Pane(CAR[f"{side}_WINDOW"]) for side in ("LEFT", "RIGHT", "REAR")]
    windscreen = Pane(*CAR["WINDSCREEN"], wipers=[Wiper(*points) for points in CAR["WIPERS"]])
    profile = dataclasses.replace(Profile.load("cockpit"), wipe_interval=wipe_interval)
    return GlassRain([windscreen, *windows], profile, seed=1)


def windscreen(columns: int, rows: int, bulge: float) -> GlassRain:
    across, up = np.meshgrid(np.linspace(-1, 1, columns + 1), np.linspace(0, 1, rows + 1))
    grid = np.dstack([0.7 * across, 0.94 + 0.46 * up, -1 + 0.52 * up + bulge * (across**2 + up**2 / 2)])
    first = np.arange(across.size).reshape(across.shape)[:-1, :-1].reshape(-1, 1)
    triangles = np.vstack([np.add(first, (0, 1, columns + 1)), np.add(first, (1, columns + 2, columns + 1))])
    return GlassRain([Pane(grid.reshape(-1, 3), triangles)], seed=1)


def frame(glass: GlassRain, speed: float, view: Any) -> None:
    glass.update(FRAME, speed=speed)
    glass.draw(view, PROJECTION)


def main() -> None:
    print(f"{open_window()}\n")
    vignette, draw_scene = Vignette(), scene()

    def before() -> None:
        draw_scene()
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)

    rows: list[tuple[object, ...]] = [("Case", "Drops", "High", "Low", "Loading, s")]
    for case, build, speed, view in (
        ("The car at rest", partial(car, 0), 0, AHEAD),
        ("The car at 30 m/s", partial(car, 0), 30, AHEAD),
        ("The same, wiping all the time", partial(car, 1.2), 30, AHEAD),
        ("The car at 30 m/s, out of view", partial(car, 0), 30, AWAY),
        ("A windscreen of 2 triangles", partial(windscreen, 1, 1, 0), 30, AHEAD),
        ("A windscreen of 10,000", partial(windscreen, 100, 50, 0.1), 30, AHEAD),
    ):
        start = time.perf_counter()
        with build() as glass:
            loading = time.perf_counter() - start
            for _ in range(6):
                glass.update(2, speed=speed)
            glass.prepare()
            costs = []
            for glass.quality in ("high", "low"):
                costs.append(vignette.measure(partial(frame, glass, speed, view), before=before, rounds=36))
            rows.append((case, len(glass.drops), *costs, loading))
    table(*rows)


if __name__ == "__main__":
    main()
