"""What the lens pass costs with OpenGL: `python -m benchmarks.lens`."""

import dataclasses
from functools import partial
from typing import Any

from .cases import CASES, RACING, frame, scene, table, wet  # isort: skip
from .vignette import SIZE, Vignette, open_window  # isort: skip


from lensrain import LensRain, Profile

ROUNDS = 50


def standing(count: int, radius: float, **options: Any) -> LensRain:
    """Drops on a grid, which neither touch nor fade, though every step still searches for contacts."""
    profile = dataclasses.replace(Profile.load("third_person"), lifetime=45, evaporation=0, slide_radius=0.5)
    rain, side = LensRain(profile, intensity=0, **options), int(count**0.5 + 0.999)
    for row, column in (divmod(i, side) for i in range(count)):
        rain.add_drop((column + 0.5) / side, (row + 0.5) / side, radius)
    return rain


def cameras(vignette: Vignette) -> None:
    rows: list[tuple[object, ...]] = [("Case", "Drops", "High", "At night", "Medium", "Low")]
    for case, (name, conditions) in CASES.items():
        with wet(name, conditions) as rain:
            rain.prepare()
            start, costs = rain.snapshot(), []
            for rain.quality, night in (("high", False), ("high", True), ("medium", False), ("low", False)):
                rain.restore(start)
                work = partial(frame, rain, conditions)
                costs.append(vignette.measure(work, before=scene(night=night), rounds=ROUNDS))
            rows.append((case, len(rain.drops), *costs))
    with LensRain(intensity=0) as rain:
        rows.append(("A dry lens", 0, vignette.measure(partial(frame, rain, RACING)), "", "", ""))
    table(*rows)


def the_articles_case(vignette: Vignette) -> None:
    rows: list[tuple[object, ...]] = [("100 drops of radius 0.03 that sample", "Cost")]
    for label, size in (("the 128x64 copy", (128, 64)), ("a copy at the frame's size", SIZE)):
        with standing(100, 0.03, scene_size=size) as rain:
            rain.prepare()
            rows.append((label, vignette.measure(partial(frame, rain, {}), before=scene())))
    table(*rows)


def main() -> None:
    print(f"{open_window()}\n")
    vignette = Vignette()
    cameras(vignette)
    the_articles_case(vignette)
    print(f"A vignette takes {vignette.seconds() * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
