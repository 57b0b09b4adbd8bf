"""Pane: one piece of the game's glass, checked and unwrapped."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..arguments import checks
from ..water.arrays import Indices, Reals
from . import outline, unwrap
from .arrays import FARTHEST, area_vectors, length, side_facing, signed_areas
from .wiper import Wiper, mount_on_pane, wipers_of

MAX_TRIANGLES = 50_000
NEEDLE = 0.01  # Its width over its length. Unless they add up to as much of the pane, needles are left out.
LEAST_AREA, SLIVER = 1e-6, 1e-10  # Of a pane and of a triangle, over the square of the pane's size.


class Pane:
    """A flat outline in order, or with `triangles` a curved mesh, in the vehicle's own space.

    A mesh is unwrapped unless it has `uvs`, one for each vertex. The wet side faces away from the vehicle's
    origin, or along `outward`.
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
        points = checks.array("vertices", vertices, (-1, 3), "a list of (x, y, z) points")
        if len(points) < 3 or np.abs(points).max() > FARTHEST:
            raise ValueError(f"vertices must be three or more points, within {FARTHEST:g} of the origin")
        indices = outline.triangulate(points) if triangles is None else _indices(triangles, len(points))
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
        areas, longest = (
            length(area_vectors(corners)),
            length(corners - np.roll(corners, 1, axis=1)).max(axis=1),
        )
        # A needle covers nothing, and rounding decides which way it faces.
        needles = 2 * areas < NEEDLE * longest**2
        needles &= areas[needles].sum() < NEEDLE * areas.sum()
        usable = (np.abs(signed_areas(flat)) > 1e-3 * areas) & ~needles
        self._corners, self._flat = corners[usable], flat[usable]
        away = (
            self._corners.mean(axis=1) if outward is None else np.array(checks.direction("outward", outward))
        )
        self._wet_side = side_facing(self._corners, self._flat, away)
        if outward is not None and not self._wet_side:
            raise ValueError("outward must point out of one side of its pane, not along it")
        self._wipers = wipers_of(wipers, dimensions=3)
        mount_on_pane(self._wipers, self._corners, self._flat)

    @property
    def wipers(self) -> tuple[Wiper, ...]:
        return self._wipers


def _indices(triangles: Any, count: int) -> Indices:
    """In threes, or flat as an index buffer has them."""
    expected = "a list of three vertex indices for each triangle"
    try:
        given = checks.array("triangles", triangles, (-1, 3), expected)
    except ValueError:
        given = checks.array("triangles", triangles, (-1,), expected)
    if not given.size or given.size % 3:
        raise ValueError(f"triangles must be {expected}, not {given.size} numbers")
    if given.size > 3 * MAX_TRIANGLES:
        raise ValueError(f"triangles: a pane may have {MAX_TRIANGLES:,}, not {given.size // 3:,}")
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
    places = np.unique(points, axis=0, return_inverse=True)[1].ravel()
    return np.asarray(usable[np.unique(np.sort(places[usable], axis=1), axis=0, return_index=True)[1]])
