"""All the panes of one vehicle together."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ..profiles import Profile
from ..water import appearance
from ..water.arrays import Reals
from ..water.droplets.arrival import FRAME_AREA
from ..water.simulation import Water
from ..water.wiping.arm import ArmPlace
from ..water.wiping.motors import Motor
from .limits import MAX_PANES
from .pane import Pane
from .pane_glass import FRAME_METRES
from .sheet import Sheet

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


def tuned(profile: Profile, sheet: Sheet) -> Profile:
    frames = sheet.wetted_area / FRAME_AREA
    specks, drops = min(SPECK_FRAMES / frames, 1), min(DROP_FRAMES / frames, 1)
    return dataclasses.replace(
        profile,
        speck_rate=profile.speck_rate * drops if profile.speck_limit else profile.speck_rate * specks,
        speck_limit=profile.speck_limit * specks,
        rate=profile.rate * drops,
        spray_rate=profile.spray_rate * drops,
    )


def splash_shares(sheet: Sheet) -> list[float]:
    return [max(SIDE_SPLASH + pane.facing, 0.0) * max(pane.area / FRAME_AREA, 1.0) for pane in sheet.panes]


def arms(panes: Sequence[Pane], sheet: Sheet) -> Iterator[tuple[Motor, ArmPlace]]:
    """Each wiper's motor, and where it lies on the sheet."""
    for nth, pane in enumerate(panes):
        shape, corner = sheet.panes[nth].shape, sheet.tiles[nth].corner
        for wiper in pane.wipers:
            points = tuple(corner + shape.project(point) for point in sheet.scaled(wiper._points))
            yield wiper._motor, ArmPlace(points, wiper._inner, nth)


def nearest(sheet: Sheet, point: Reals) -> complex:
    """The place on the sheet."""
    found = [pane.shape.nearest(sheet.scaled(point)) for pane in sheet.panes]
    nth = int(np.argmin([gap for _, gap in found]))
    place, gap = found[nth]
    if not gap * FRAME_METRES <= NEAR_METRES:
        raise ValueError(
            f"position must lie on a pane, in the vehicle's space, not {gap * FRAME_METRES:.3g} m off"
        )
    return sheet.tiles[nth].corner + place


def table(water: Water, sheet: Sheet) -> NDArray[np.void]:
    """What `GlassRain.drops` shows."""
    flat = appearance.table(water)
    places = flat["x"] + 1j * flat["y"]
    rows = np.empty(len(flat), _ROW)
    rows["pane"], rows["position"] = sheet.pane_at(places), sheet.locate(places)
    rows["radius"] = flat["radius"] * sheet.unit
    for name in ("id", "opacity", "age"):
        rows[name] = flat[name]
    rows.flags.writeable = False
    return rows
