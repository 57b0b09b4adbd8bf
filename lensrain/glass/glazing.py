"""All the panes of one vehicle together."""

import dataclasses
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..arguments.matrices import Matrix
from ..profiles import Profile
from ..water import appearance
from ..water.arrays import Reals
from ..water.arrival import FRAME_AREA
from ..water.simulation import Water
from .limits import MAX_PANES
from .pane import Pane
from .pane_glass import FRAME_METRES, PaneGlass

# More glass than this many frames gets no more specks, or drops: they are spread more thinly.
SPECK_FRAMES, DROP_FRAMES = 1.0, 5.0
NEAR_METRES = 0.05  # How far from the glass a point may be, to be taken as on it.
SIDE_SPLASH = 0.25

_ROW = np.dtype(
    [("id", np.int64), ("pane", np.int64), ("position", np.float64, 3)]
    + [(name, np.float64) for name in ("radius", "opacity", "age")]
)


def panes_of(value: Iterable[Pane]) -> tuple[Pane, ...]:
    panes = tuple(value) if isinstance(value, Iterable) else None
    if panes is None or not all(isinstance(pane, Pane) for pane in panes):
        raise TypeError(f"panes must be a list of Pane, not {value!r:.60}")
    if not 1 <= len(panes) <= MAX_PANES:
        raise ValueError(f"panes must be 1 to {MAX_PANES} of them, not {len(panes)}")
    wipers = [wiper for pane in panes for wiper in pane.wipers]
    if len(set(wipers)) < len(wipers):
        raise ValueError(
            "panes must each have wipers of their own, and two of these share one: use Pane.copy()"
        )
    return panes


def tuned(profile: Profile, glasses: Sequence[PaneGlass]) -> Profile:
    frames = sum(glass.wetted_area for glass in glasses) / FRAME_AREA
    specks, drops = min(SPECK_FRAMES / frames, 1), min(DROP_FRAMES / frames, 1)
    return dataclasses.replace(
        profile,
        speck_rate=profile.speck_rate * drops if profile.speck_limit else profile.speck_rate * specks,
        speck_limit=profile.speck_limit * specks,
        rate=profile.rate * drops,
        spray_rate=profile.spray_rate * drops,
    )


def splash_share(glass: PaneGlass) -> float:
    return max(SIDE_SPLASH + glass.facing, 0.0) * max(glass.area / FRAME_AREA, 1.0)


def same(some: Sequence[Water], others: Sequence[Water]) -> bool:
    """Whether these lie on the same panes, with the same wipers."""

    def layout(water: Water) -> list[object]:
        assert isinstance(water.glass, PaneGlass)
        return [
            water.glass.shape.position.tobytes(),
            *(motor.points.tobytes() for motor in water.wipers.motors),
        ]

    return list(map(layout, some)) == list(map(layout, others))


def from_world(model: Matrix) -> Matrix:
    """The inverse of a vehicle's matrix, without its scale, which would distort the forces."""
    left, _, right = np.linalg.svd(model[:3, :3])
    inverse = np.eye(4)
    inverse[:3, :3] = (left @ right).T
    inverse[:3, 3] = -inverse[:3, :3] @ model[:3, 3]
    return inverse


def nearest(glasses: Sequence[PaneGlass], point: Reals) -> tuple[int, complex]:
    """The pane, and the place on it."""
    found = [glass.shape.nearest(glass.scaled(point)) for glass in glasses]
    nth = int(np.argmin([gap for _, gap in found]))
    place, gap = found[nth]
    if not gap * FRAME_METRES <= NEAR_METRES:
        raise ValueError(
            f"position must lie on a pane, in the vehicle's space, not {gap * FRAME_METRES:.3g} m off"
        )
    return nth, place


def table(waters: Sequence[Water], glasses: Sequence[PaneGlass]) -> NDArray[np.void]:
    """What `GlassRain.drops` shows."""
    parts = []
    for nth, (water, glass) in enumerate(zip(waters, glasses, strict=True)):
        flat = appearance.table(water)
        rows = np.empty(len(flat), _ROW)
        rows["id"], rows["pane"] = flat["id"] * len(waters) + nth, nth
        rows["position"] = glass.locate(flat["x"] * glass.aspect + 1j * flat["y"]) * glass.unit + glass.centre
        rows["radius"], rows["opacity"], rows["age"] = (
            flat["radius"] * glass.unit,
            flat["opacity"],
            flat["age"],
        )
        parts.append(rows)
    drops = np.concatenate(parts)
    drops = drops[drops["id"].argsort()]
    drops.flags.writeable = False
    return drops
