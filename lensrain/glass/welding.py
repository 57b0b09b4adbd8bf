"""Which points are one, and which things are joined, in time that grows as their number does."""

import numpy as np
from numpy.typing import NDArray

from ..water.arrays import Indices, Reals

_HASH = np.array([0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F, 0x165667B19E3779F9])


def cell_keys(cells: Reals) -> NDArray[np.int64]:
    """One number for the cell that each point lies in, in a grid of unit cubes."""
    return np.asarray((np.floor(cells).astype(np.int64) * _HASH).sum(axis=-1))


def groups(count: int, one: Indices, other: Indices) -> Indices:
    """A label from 0 for each of `count` things, which is shared by those that a chain of pairs joins."""
    labels = np.arange(count)
    while len(one):
        np.minimum.at(labels, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(labels, roots := labels[labels]):
            labels = roots
        apart = labels[one] != labels[other]
        one, other = labels[one[apart]], labels[other[apart]]
    return np.asarray(np.unique(labels, return_inverse=True)[1])


def welded(points: Reals, tolerance: float) -> Indices:
    """A label for each point. Those within `tolerance` on each axis share it, and some a little further.

    One grid would part two points that straddle a wall. Of four staggered grids, each axis spoils only one.
    """
    cells = (points - points.min(axis=0)) / (4 * tolerance)
    firsts = []
    for stagger in (0.0, 0.25, 0.5, 0.75):
        _, first, cell = np.unique(cell_keys(cells + stagger), return_index=True, return_inverse=True)
        firsts.append(first[cell])
    one, other = np.tile(np.arange(len(points)), 4), np.concatenate(firsts)
    return groups(len(points), one[one != other], other[one != other])


def distinct(triangles: Indices) -> Indices:
    """The first triangle on each set of three labels, whichever way it is wound."""
    return np.asarray(np.unique(cell_keys(np.sort(triangles, axis=1).astype(float)), return_index=True)[1])
