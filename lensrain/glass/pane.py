"""Pane: one piece of the game's glass, checked and unwrapped."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from ..arguments import checks
from ..water.arrays import Indices, Points, Reals
from . import outline, unwrap
from .arrays import FARTHEST, area_vectors, length, side_facing, signed_areas
from .importing import windows, wiper_layout
from .vehicle import Vehicle
from .welding import distinct
from .wiper import MAX_WIPERS, Wiper, mount_on_pane, parked_copy, wipers_of

MAX_TRIANGLES, MAX_MESH_TRIANGLES = 50_000, 1_000_000
NEEDLE = 0.01  # Its width over its length. Unless they add up to as much of the pane, needles are left out.
LEAST_AREA, SLIVER = 1e-6, 1e-10  # Of a pane and of a triangle, over the square of the pane's size.


class Pane:
    """A flat outline in order, or with `triangles` a curved mesh, in the vehicle's own space.

    A mesh is unwrapped unless it has `uvs`, one for each vertex. The wet side faces away from the vehicle's
    origin unless that is its underside, or along `outward`. For a model's glass, use `from_mesh`.
    """

    def __init__(
        self,
        vertices: Any,
        triangles: Any = None,
        *,
        uvs: Any = None,
        outward: Any = None,
        wipers: Iterable[Wiper] = (),
    ) -> None:
        points = _points(vertices)
        indices = (
            outline.triangulate(points)
            if triangles is None
            else _indices(triangles, len(points), MAX_TRIANGLES)
        )
        indices = _with_area(points, indices)
        corners = points[indices]
        if uvs is None:
            flat = unwrap.unwrap(corners)
        else:
            given = checks.array(
                "uvs", uvs, (len(points), 2), f"{len(points)} (u, v) pairs, one for each vertex"
            )
            given /= np.abs(given).max() or 1
            flat = unwrap.from_uvs(corners, (given[:, 0] + 1j * given[:, 1])[indices])
        self._corners, self._flat = _without_needles(corners, flat)
        self._wet_side = 0.0  # 1 along flat x cross y, -1 against it, and 0 for GlassRain to choose.
        if outward is not None:
            away = np.array(checks.direction("outward", outward))
            self._wet_side = side_facing(self._corners, self._flat, away)
            if not self._wet_side:
                raise ValueError("outward must point out of one side of its pane, not along it")
        self._mount(wipers)

    @classmethod
    def from_mesh(
        cls,
        vertices: Any,
        triangles: Any,
        *,
        inside: Any = None,
        wipers: int | Sequence[Wiper] = 0,
        forward: Any = (0.0, 0.0, -1.0),
        up: Any = (0.0, 1.0, 0.0),
        metre: float = 1.0,
    ) -> list[Self]:
        """A pane for each window in a model's glass, as it was exported, with the windscreen first.

        The wet sides face away from `inside`, a point in the cabin, which is by default worked out from the
        glass. `wipers` is how many to place on the windscreen, or the game's own. `forward`, `up` and `metre`
        are the mesh's.
        """
        points = _points(vertices)
        corners = points[_indices(triangles, len(points), MAX_MESH_TRIANGLES)]
        if inside is not None:
            inside = checks.array("inside", inside, (3,), "an (x, y, z) point in the cabin")
            inside = inside.clip(-FARTHEST, FARTHEST)
        if isinstance(wipers, Sequence):
            wipers = wipers_of(wipers, dimensions=3)
        elif checks.number("wipers", wipers, 0, MAX_WIPERS) % 1:
            raise ValueError(f"wipers must be a whole number, not {wipers}")
        vehicle = _vehicle(up, forward, metre)
        found = windows.find(corners, inside, vehicle, for_wipers=bool(wipers))
        if not isinstance(wipers, Sequence):
            wipers = wiper_layout.place(found[0], int(wipers), vehicle) if wipers else ()
        panes: list[Self] = []
        for window in found:
            pane = cls.__new__(cls)  # `__init__` would unwrap it again.
            pane._corners, pane._flat = _without_needles(*window)
            pane._wet_side = 1.0
            pane._mount(() if panes else wipers)
            panes.append(pane)
        return panes

    @property
    def wipers(self) -> tuple[Wiper, ...]:
        return self._wipers

    def copy(self) -> Self:
        """The same glass for another vehicle, with parked wipers of its own. It is not unwrapped again."""
        twin = copy.copy(self)
        twin._wipers = tuple(map(parked_copy, self._wipers))
        return twin

    def _mount(self, wipers: Iterable[Wiper]) -> None:
        self._wipers = wipers_of(wipers, dimensions=3)
        mount_on_pane(self._wipers, self._corners, self._flat)


def _points(vertices: Any) -> Reals:
    points = checks.array("vertices", vertices, (-1, 3), "a list of (x, y, z) points")
    if len(points) < 3 or np.abs(points).max() > FARTHEST:
        raise ValueError(f"vertices must be three or more points, within {FARTHEST:g} of the origin")
    return points


def _vehicle(up: Any, forward: Any, metre: Any) -> Vehicle:
    up, forward = np.array(checks.direction("up", up)), np.array(checks.direction("forward", forward))
    if abs(up @ forward) > 0.999:
        raise ValueError(
            "forward lies along up: pass the way that the mesh faces, and the way that is up in it"
        )
    return Vehicle(up, forward, checks.number("metre", metre, *checks.METRES))


def _without_needles(corners: Reals, flat: Points) -> tuple[Reals, Points]:
    """A needle covers nothing, and rounding decides which way it faces."""
    areas = length(area_vectors(corners))
    longest = length(corners - np.roll(corners, 1, axis=1)).max(axis=1)
    needles = 2 * areas < NEEDLE * longest**2
    needles &= areas[needles].sum() < NEEDLE * areas.sum()
    usable = (np.abs(signed_areas(flat)) > 1e-3 * areas) & ~needles
    return corners[usable], flat[usable]


def _indices(triangles: Any, count: int, most: int) -> Indices:
    """In threes, or flat as an index buffer has them."""
    expected = "a list of three vertex indices for each triangle"
    try:
        given = checks.array("triangles", triangles, (-1, 3), expected)
    except ValueError:
        given = checks.array("triangles", triangles, (-1,), expected)
    if not given.size or given.size % 3:
        raise ValueError(f"triangles must be {expected}, not {given.size} numbers")
    if given.size > 3 * most:
        raise ValueError(f"triangles must number at most {most:,}, not {given.size // 3:,}")
    if len(bad := given[(given < 0) | (given >= count) | (given % 1 != 0)]):
        raise ValueError(f"triangles must hold whole indices from 0 to {count - 1}, not {bad[0]:g}")
    return given.astype(np.intp).reshape(-1, 3)


def _with_area(points: Reals, indices: Indices) -> Indices:
    """Without slivers, and with one of each pair that makes a mesh two-sided."""
    corners = points[indices]
    areas, size = length(area_vectors(corners)), np.ptp(corners, axis=(0, 1)).max() if len(indices) else 0.0
    if not areas.sum() > LEAST_AREA * size * size:
        raise ValueError("vertices enclose no area: a pane's points must not all lie on one line")
    usable = indices[areas > SLIVER * size * size]
    return np.asarray(usable[np.sort(distinct(unwrap.vertex_labels(points[usable])))])
