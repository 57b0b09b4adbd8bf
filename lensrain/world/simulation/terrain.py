"""What the rain lands on: the ground, and roofs above it."""

from collections.abc import Callable, Iterator

import numpy as np

from .physics import Indices, Reals

BOTTOMLESS = -1e12  # the height of the ground where a game's function says that there is none
_STRIPS, _BATCH = 64, 30_000


def roof_turns(roofs: Reals) -> Reals:
    """How each roof's outline turns at each corner, seen from above. A convex one has a single sign."""
    side = np.roll(roofs, -1, axis=1) - roofs
    following = np.roll(side, -1, axis=1)
    return side[..., 0] * following[..., 2] - side[..., 2] * following[..., 0]


class Terrain:
    """`ground` is a height or a function of xz. `roofs` is (n, 4, 3): convex quadrilaterals' corners."""

    def __init__(self, ground: float | Callable[[Reals], Reals], roofs: Reals) -> None:
        self.ground = ground
        self.roofs = roofs
        xz = roofs[..., ::2]
        self._low, self._high = xz.min(axis=1), xz.max(axis=1)

        # Each side's line as its inward normal and its offset, and each roof's plane; roofs on the last axis.
        side = np.roll(xz, -1, axis=1) - xz
        inward = side[..., ::-1] * (-1, 1) * np.sign(roof_turns(roofs))[..., None]
        self._inward = np.dstack([inward, (inward * xz).sum(axis=2)]).T.copy()
        normal, middle = np.cross(roofs[:, 2] - roofs[:, 0], roofs[:, 3] - roofs[:, 1]), roofs.mean(axis=1)
        pitch = -normal[:, ::2] / normal[:, 1:2]
        self._plane = np.vstack([pitch.T, middle[:, 1] - (pitch * middle[:, ::2]).sum(axis=1)])

    def ground_height(self, xz: Reals) -> Reals:
        """The height of the ground at each (x, z)."""
        if callable(self.ground):
            return self.ground(xz) if xz.size else np.empty(0)
        return np.full(xz.shape[1], self.ground)

    def top(self, xz: Reals, below: Reals | None = None) -> Reals:
        """The height of the first thing that rain meets at each (x, z), falling from `below` or the sky."""
        height = self.ground_height(xz)
        if not len(self.roofs) or not len(height):
            return height
        in_reach = ((self._low <= xz.max(axis=1)) & (self._high >= xz.min(axis=1))).all(axis=1)
        for roof, point in self._candidates(xz, np.flatnonzero(in_reach)):
            x, z = xz.take(point, axis=1)
            inward = self._inward.take(roof, axis=2)
            covered = np.flatnonzero((inward[0] * x + inward[1] * z >= inward[2]).all(axis=0))
            along_x, along_z, level = self._plane.take(roof.take(covered), axis=1)
            point = point.take(covered)
            level += along_x * x.take(covered) + along_z * z.take(covered)
            if below is not None:
                level[level > below.take(point)] = BOTTOMLESS
            np.maximum.at(height, point, level)
        return height

    def layers(self, middle: Reals, reach: float) -> float:
        """How many roofs' bounding boxes cover a point within `reach` of this (x, z), on average."""
        sides = np.minimum(self._high, middle + reach) - np.maximum(self._low, middle - reach)
        return float(np.maximum(sides, 0).prod(axis=1).sum()) / (2 * reach) ** 2

    def _candidates(self, xz: Reals, roofs: Indices) -> Iterator[tuple[Indices, Indices]]:
        """Batches of roofs, each paired with a point that may be under it.

        The points are sorted by strips of z, and along x in each. A roof's candidates are then a few runs.
        """
        if not len(roofs):
            return
        low, high = self._low[roofs], self._high[roofs]
        near = np.flatnonzero(((low.min(axis=0) <= xz.T) & (high.max(axis=0) >= xz.T)).all(axis=1))
        if not len(near):
            return
        corner = xz[:, near].min(axis=1)
        size = np.ptp(xz[:, near], axis=1) + 1e-6
        (x, z), low, high = (((at - corner) / size).clip(0, 1).T * 0.999 for at in (xz.T[near], low, high))
        keys = np.floor(z * _STRIPS) + x
        order = keys.argsort()
        keys, near = keys[order], near[order]

        strips = np.arange(_STRIPS)[:, None]
        strip, nth = np.nonzero((strips >= np.floor(low[1] * _STRIPS)) & (strips <= high[1] * _STRIPS))
        first = keys.searchsorted(strip + low[0, nth])
        counts = keys.searchsorted(strip + high[0, nth], side="right") - first
        for batch in np.split(np.arange(len(counts)), np.flatnonzero(np.diff(counts.cumsum() // _BATCH)) + 1):
            count = counts[batch]
            starts = (first[batch] - (count.cumsum() - count)).repeat(count)
            yield roofs[nth[batch]].repeat(count), near[starts + np.arange(len(starts))]
