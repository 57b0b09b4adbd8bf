"""Endurance: `python -m benchmarks.soak` rains for an hour of game time, and fails if anything drifts.

Every minute follows one script of cuts, resizes, splashes and wipes, so any two minutes can be compared.
A pane and the world's rain are drawn beside the lens, in turn in a shared and an unshared context.
"""

import argparse
import gc
import sys

from .vignette import open_window  # isort: skip - it sets the environment for pygame.

import numpy as np
from OpenGL import GL
from pyglm import glm

from lensrain import GlassRain, LensRain, Pane, RenderTarget, Wiper, WorldRain

from .contexts import extra_contexts
from .objects import object_count

FPS = 30
DRAWS_A_SECOND = 2  # The water takes every step; a software renderer could not draw them all in good time.
CAMERAS = ("third_person", "cockpit", "tv_replay", "bike_mounted")
SIZES = ((640, 360), (400, 400), (0, 0), (855, 360), (320, 180))
WINDSCREEN = [(-0.3, -0.2, -0.8), (0.3, -0.2, -0.8), (0.3, 0.1, -0.5), (-0.3, 0.1, -0.5)]
WIPER = (0, -0.2, -0.8), (0.28, -0.18, -0.78), (-0.28, -0.18, -0.78)
VIEW, PROJECTION = glm.mat4(), glm.perspective(1, 16 / 9, 0.05, 100)
MAX_GROWTH = 1.02  # Of memory, over the second half of the run.
MAX_DRIFT = 0.2  # Of the look, from the first minute to the last; the rain is random.


def sky_over_road(size: tuple[int, int]) -> None:
    GL.glClearColor(0.8, 0.8, 0.8, 1)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    GL.glEnable(GL.GL_SCISSOR_TEST)
    GL.glScissor(0, 0, size[0], size[1] // 2)
    GL.glClearColor(0.2, 0.2, 0.2, 1)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    GL.glDisable(GL.GL_SCISSOR_TEST)


def wetness(rain: LensRain, target: RenderTarget, size: tuple[int, int]) -> float:
    """Draw a frame, and return the mean change that the rain makes to it."""
    GL.glViewport(0, 0, *size)
    with target:
        sky_over_road(size)
    target.present()
    rain.draw(source=target)
    if not size[0]:
        return 0.0
    red = np.empty(size[::-1], np.float32)
    GL.glReadPixels(0, 0, *size, GL.GL_RED, GL.GL_FLOAT, red)
    return float(abs(red - np.where(np.arange(size[1]) < size[1] // 2, 0.2, 0.8)[:, None]).mean())


class Others:
    """The classes that draw in 3D, and the contexts that they take turns in."""

    def __init__(self) -> None:
        self.contexts = extra_contexts()
        self._glass = GlassRain([Pane(WINDSCREEN, wipers=[Wiper(*WIPER)])], seed=1)
        self._world = WorldRain(seed=1, density=0.05, ground=-1.0)

    def one_second(self, second: int) -> None:
        if second % 7 == 0:
            self._glass.wipe()
        self._glass.update(1, speed=second)
        self._world.update(0.1, eye=(0, 0, 0))
        self.contexts[second % len(self.contexts)]()
        GL.glViewport(0, 0, *SIZES[-1])
        self._world.draw(VIEW, PROJECTION)
        self._glass.draw(VIEW, PROJECTION)
        self.contexts[0]()

    def object_count(self) -> int:
        """In all the contexts."""
        total = 0
        for make_current in self.contexts[::-1]:
            make_current()
            total += object_count()
        return total


def one_minute(rain: LensRain, target: RenderTarget, others: Others) -> list[float]:
    """The mean number of drops, their mean radius, and how much they change the picture."""
    samples = []
    for frame in range(60 * FPS):
        second = frame / FPS
        if frame % (15 * FPS) == 0:
            rain.profile = CAMERAS[int(second // 15)]
        if frame % FPS == 0:
            others.one_second(frame // FPS)
        if frame % (7 * FPS) == 0:
            (rain.wipe if frame % (14 * FPS) else rain.splash)()
        speed, fov = 40 + 40 * np.sin(second), 35 + 25 * np.cos(second)
        rain.update(1 / FPS, speed=speed, fov_deg=fov, spray=float(second % 10 > 8))
        if frame % (FPS // DRAWS_A_SECOND) == 0:
            change, drops = wetness(rain, target, SIZES[int(second // 4) % len(SIZES)]), rain.drops
            samples.append((len(drops), drops["radius"].sum() / max(len(drops), 1), change))
    return list(np.mean(samples, axis=0))


def resident_mb() -> float:
    """The driver's memory shows only here. Where the system does not tell, 0."""
    try:
        with open("/proc/self/statm") as file:  # noqa: PTH123
            return int(file.read().split()[1]) * 4096 / 1e6
    except OSError:
        return 0.0


def leaked_by(instances: int) -> int:
    before = object_count()
    GL.glViewport(0, 0, 64, 64)
    for nth in range(instances):
        rain = LensRain()
        rain.add_drop(0.5, 0.5, 0.1)
        rain.draw()
        if nth % 2 or nth == instances - 1:  # The others are dropped.
            rain.close()
    return object_count() - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=60, help="of game time, at least 2")
    parser.add_argument("--instances", type=int, default=1000, help="to make, draw, and close or drop")
    options = parser.parse_args()
    print(open_window())
    print("minute   drops  radius  change  GL objects  Python blocks  resident MB")
    rain, target, rows = LensRain("bike_mounted", seed=1), RenderTarget(), []
    others = Others()
    for minute in range(1, max(options.minutes, 2) + 1):
        look = one_minute(rain, target, others)
        gc.collect()
        rows.append([*look, others.object_count(), sys.getallocatedblocks(), resident_mb()])
        print("{:6} {:7.1f} {:7.4f} {:7.4f} {:11} {:14} {:12.1f}".format(minute, *rows[-1]), flush=True)
    leaked = leaked_by(options.instances)
    print(f"{options.instances} instances left {leaked} GL objects, at {resident_mb():.1f} MB")

    first, settled, last = np.array(rows[0]), np.array(rows[len(rows) // 2]), np.array(rows[-1])
    faults = {
        "the rain looks different": (abs(last[:3] / first[:3] - 1) > MAX_DRIFT).any(),
        "GL objects grew": last[3] > settled[3] or leaked,
        "memory grew": (last[4:] > settled[4:] * MAX_GROWTH).any(),
    }
    print(", ".join(fault for fault, found in faults.items() if found) or "flat")
    return int(any(faults.values()))


if __name__ == "__main__":
    sys.exit(main())
