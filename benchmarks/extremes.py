"""The dearest profiles that are in range. `python -m benchmarks.extremes` prints them, in vignettes."""

import dataclasses
import itertools
from functools import partial
from typing import Any

from .cases import advance, frame, scene, table  # isort: skip - it sets the environment for pygame.
from .vignette import Vignette, open_window  # isort: skip

from lensrain import LensRain, Profile

FLOOD = {
    "rate": 5000,
    "speck_rate": 5000,
    "spray_rate": 5000,
    "headwind": 10,
    "lifetime": 45,
    "speck_limit": 0,
}
RUNNING = {"run_speed": 2, "rivulets": 1, "beads": 1, "stretch": 2, "shutter": 0.1, "slant": 1, "glass": ()}
SIZES = {
    "specks": (0.0005, 0.002),
    "all sizes": (0.0005, 0.5),
    "middling": (0.02, 0.03),
    "giants": (0.5, 0.5),
}
CONDITIONS: dict[str, Any] = {"speed": 120.0, "spray": 1.0}


def main() -> None:
    open_window()
    vignette, costs = Vignette(), []
    for sizes, defocus, merging, film in itertools.product(SIZES, (0, 0.004, 0.25), (0, 1), (0, 1)):
        low, high = SIZES[sizes]
        changes: dict[str, Any] = {
            "radius_min": low,
            "radius_max": high,
            "speck_radius": high,
            "size_skew": 1,
        }
        changes |= {"defocus": defocus, "merging": merging, "film": film, **FLOOD, **RUNNING}
        with LensRain(dataclasses.replace(Profile.load("cockpit"), **changes), intensity=4, seed=1) as rain:
            advance(rain, CONDITIONS, 0.8)
            cost = vignette.cost(partial(frame, rain, CONDITIONS), before=scene(night=True), rounds=2)
            costs.append((cost, sizes, str(defocus), merging, film))
    table(("Cost", "Drops", "`defocus`", "`merging`", "`film`"), *sorted(costs, reverse=True)[:5])


if __name__ == "__main__":
    main()
