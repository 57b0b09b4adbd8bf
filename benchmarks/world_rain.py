"""The cost of WorldRain's update and draw, in vignettes: `python -m benchmarks.world_rain`."""

import sys
from typing import Any, NamedTuple

from .vignette import SIZE, Vignette, open_window  # isort: skip  (it chooses the driver, so it comes first)

from OpenGL import GL
from pyglm import glm

from lensrain import WorldRain

LIMIT = 4.0  # vignettes for 10,000 drops
LINEAR_SLACK = 1.2  # n times the drops may cost n times this, for noise
FRAME_SECONDS = 1 / 60
PROJECTION = glm.perspective(glm.radians(60), SIZE[0] / SIZE[1], 0.1, 500)
STREET_LAMPS = [(4 * (-1) ** i, 4, -8 * i, 4, 3.5, 2.5) for i in range(6)]


class Case(NamedTuple):
    name: str
    settings: dict[str, Any]
    speed: float = 0.0
    limited: bool = False


STANDING, FOUR_TIMES = Case("at rest", {}, limited=True), Case("density 4", {"density": 4})
CASES = (
    STANDING,
    Case("at 80 m/s", {}, speed=80, limited=True),
    Case("six lamps", {"lamps": STREET_LAMPS}, limited=True),
    Case("no puddles", {"puddles": False}),
    Case("no puddles, at 80 m/s", {"puddles": False}, speed=80),
    Case("density 0.25", {"density": 0.25}),
    Case("density 2", {"density": 2}),
    FOUR_TIMES,
)


def measure(case: Case, vignette: Vignette) -> float:
    """Print the case's row, and return its cost. The puddles are as full as 25 mm/h makes them."""
    eye = glm.vec3(0, 1.7, 0)

    def update() -> None:
        eye.z -= case.speed * FRAME_SECONDS
        rain.update(FRAME_SECONDS, eye=eye)

    def frame() -> None:
        update()
        rain.draw(glm.lookAt(eye, eye + glm.vec3(0, -0.07, -1), glm.vec3(0, 1, 0)), PROJECTION)

    with WorldRain(seed=1, **case.settings) as rain:
        rain.soak()
        rain.update(1.0)
        cost = vignette.cost(frame, before=lambda: GL.glClear(GL.GL_DEPTH_BUFFER_BIT), rounds=20)
        physics = vignette.cost(update, rounds=10)
        print(f"{case.name:24}{len(rain.drops):8,}{len(rain.splashes):10,}{physics:8.2f}{cost:15.2f}")
    return cost


def main() -> int:
    print(open_window())
    vignette = Vignette()
    print(f"{'case':24}{'drops':>8}{'splashes':>10}{'update':>8}{'update + draw':>15}")
    costs = {case.name: measure(case, vignette) for case in CASES}
    missed = [
        f"{case.name} costs over {LIMIT}" for case in CASES if case.limited and costs[case.name] > LIMIT
    ]
    if costs[FOUR_TIMES.name] > 4 * LINEAR_SLACK * costs[STANDING.name]:
        missed.append("the cost grows faster than the number of drops")
    print("\n".join(missed) or "within the limits")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
