"""The cost of WorldRain's update and draw, in vignettes: `python -m benchmarks.world_rain`."""

import sys
from typing import Any, NamedTuple

from .vignette import SIZE, Vignette, open_window  # isort: skip  (it chooses the driver, so it comes first)

from OpenGL import GL
from pyglm import glm

from lensrain import WorldRain

LIMIT = 4.0  # vignettes for 10,000 drops
LOW_SHARE = 0.55  # of the cost of "high" that "low" may have: about half
QUALITIES = ("high", "medium", "low")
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


def measure(case: Case, vignette: Vignette) -> dict[str, float]:
    """Print the case's row, and return each quality's cost. The puddles are as full as 25 mm/h makes them."""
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
        costs: dict[str, float] = {}
        for rain.quality in QUALITIES:
            costs[rain.quality] = vignette.cost(
                frame, before=lambda: GL.glClear(GL.GL_DEPTH_BUFFER_BIT), rounds=20
            )
        columns = "".join(f"{cost:8.2f}" for cost in (vignette.cost(update, rounds=10), *costs.values()))
        print(f"{case.name:24}{len(rain.drops):8,}{len(rain.splashes):10,}{columns}")
    return costs


def main() -> int:
    print(open_window())
    vignette = Vignette()
    print("Each quality's cost is that of update and draw together.")
    print(
        f"{'case':24}{'drops':>8}{'splashes':>10}" + "".join(f"{name:>8}" for name in ("update", *QUALITIES))
    )
    costs = {case.name: measure(case, vignette) for case in CASES}
    limited = {case.name: costs[case.name] for case in CASES if case.limited}
    missed = [f"{name} costs over {LIMIT}" for name, cost in limited.items() if cost["high"] > LIMIT]
    missed += [
        f"{name}: low costs over {LOW_SHARE:.0%} of high"
        for name, cost in limited.items()
        if cost["low"] > LOW_SHARE * cost["high"]
    ]
    if costs[FOUR_TIMES.name]["high"] > 4 * LINEAR_SLACK * costs[STANDING.name]["high"]:
        missed.append("the cost grows faster than the number of drops")
    print("\n".join(missed) or "within the limits")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
