"""The worst frames of a minute's race after `prepare`: `python -m benchmarks.hitches`.

The minute is played three times, and each frame's least time is kept, so that the machine's own hitches do
not count. Each play has a new LensRain. A frame's kind is its camera, its size, and whether a plume or a
film is on the lens.
"""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from .cases import CAMERAS, FRAME, frame, scene, table  # isort: skip - it sets the environment for pygame.
from .vignette import SIZE, open_window, seconds  # isort: skip

import numpy as np
from OpenGL import GL

from lensrain import LensRain

from .calls import drawing_left_out

PLAYS, FRAMES, SHOT = 3, 3600, 450
SCALES = (1.0, 0.9, 0.77)  # Of a game's dynamic resolution.


def play() -> Iterator[tuple[tuple[object, ...], str, float]]:
    """Each frame's kind, what happened in it, and its time."""
    draw_scene = scene()
    with LensRain(CAMERAS[-1], seed=1) as rain:
        draw_scene()
        rain.prepare()
        for number in range(FRAMES):
            shot, tick = divmod(number, SHOT)
            camera, scale = CAMERAS[shot % len(CAMERAS)], SCALES[(number + 100) // 600 % len(SCALES)]
            plume = 60 <= tick < 120
            events: dict[int, tuple[str, Callable[[], object]]] = {
                0: ("a cut", partial(rain.cut, camera)),
                200: ("a splash", rain.splash),
                360: ("a wipe", rain.wipe),
            }
            event, act = events.get(
                tick, ("a resize" if (number + 100) % 600 == 0 else "a step", lambda: None)
            )
            conditions = {"speed": 60.0, "fov_deg": 30 + 10 * np.sin(number * FRAME), "spray": float(plume)}

            draw_scene()
            GL.glViewport(0, 0, *(int(side * scale) for side in SIZE))
            after = "plume" if 60 <= tick < 200 else "film" * (tick >= 200)
            yield (camera, scale, after), event, seconds(act) + seconds(partial(frame, rain, conditions))


def worst() -> dict[object, tuple[float, float, str]]:
    """For each camera: the worst frame over the median of its kind, its milliseconds, and its cause."""
    plays = [list(play()) for _ in range(PLAYS)]
    times = np.min([[time for *_, time in frames] for frames in plays], axis=0)
    by_kind = defaultdict(list)
    for (kind, _, _), time in zip(plays[0], times, strict=True):
        by_kind[kind].append(time)
    # Half of the frames have no step, so the median is taken over pairs.
    usual = {kind: np.median(np.convolve(each, (0.5, 0.5), "valid")) for kind, each in by_kind.items()}
    found: dict[object, tuple[float, float, str]] = {}
    for (kind, event, _), time in zip(plays[0], times.tolist(), strict=True):
        found[kind[0]] = max(found.get(kind[0], (0, 0, "")), (float(time / usual[kind]), time * 1e3, event))
    return found


def main() -> None:
    print(f"{open_window()}\n")
    for title, setting in (("Python alone", drawing_left_out()), ("Whole frames", contextlib.nullcontext())):
        with setting:
            rows = [(camera, *row) for camera, row in worst().items()]
        table((title, "Worst over median", "Its ms", "It has"), *rows)


if __name__ == "__main__":
    main()
