"""The cost of WorldRain's update and draw, in vignettes: `python -m benchmarks.world_rain`."""

from typing import Any, NamedTuple

from .cases import FRAME, table  # isort: skip - it sets the environment for pygame.
from .vignette import SIZE, Vignette, open_window  # isort: skip

from OpenGL import GL
from pyglm import glm

from lensrain import WorldRain

QUALITIES = ("high", "medium", "low")
PROJECTION = glm.perspective(glm.radians(60), SIZE[0] / SIZE[1], 0.1, 500)
STREET_LAMPS = [(4 * (-1) ** i, 4, -8 * i, 4, 3.5, 2.5) for i in range(6)]


class Case(NamedTuple):
    name: str
    settings: dict[str, Any]
    speed: float = 0.0


CASES = (
    Case("at rest", {}),
    Case("at 80 m/s", {}, speed=80),
    Case("six lamps", {"lamps": STREET_LAMPS}),
    Case("no puddles", {"puddles": False}),
    Case("no puddles, at 80 m/s", {"puddles": False}, speed=80),
    Case("density 0.25", {"density": 0.25}),
    Case("density 2", {"density": 2}),
    Case("density 4", {"density": 4}),
)


def measure(case: Case, vignette: Vignette) -> tuple[object, ...]:
    """The case's row. The puddles are as full as 25 mm/h makes them."""
    eye = glm.vec3(0, 1.7, 0)

    def update() -> None:
        eye.z -= case.speed * FRAME
        rain.update(FRAME, eye=eye)

    def frame() -> None:
        update()
        rain.draw(glm.lookAt(eye, eye + glm.vec3(0, -0.07, -1), glm.vec3(0, 1, 0)), PROJECTION)

    with WorldRain(seed=1, **case.settings) as rain:
        rain.soak()
        rain.update(1.0)
        costs = []
        for rain.quality in QUALITIES:
            costs.append(vignette.measure(frame, before=lambda: GL.glClear(GL.GL_DEPTH_BUFFER_BIT)))
        return case.name, len(rain.drops), len(rain.splashes), *costs, vignette.measure(update)


def main() -> None:
    print(f"{open_window()}\n")
    vignette = Vignette()
    heading = "Case", "Drops", "Splashes", *map(str.title, QUALITIES), "`update` alone"
    table(heading, *(measure(case, vignette) for case in CASES))


if __name__ == "__main__":
    main()
