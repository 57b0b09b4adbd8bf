"""Boxes that move with vehicles, inside which no rain shows.

Rain is hidden there rather than stopped, so a box leaves no gap behind it at any speed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .physics import Reals, length


class Cabin(NamedTuple):
    middle: Reals
    half_edges: Reals  # as columns: from the middle to three of its faces


def outside(
    cabins: list[Cabin], position: Reals, radius: Reals, trail: Reals | None = None
) -> NDArray[np.bool_]:
    """Which spheres touch no cabin, anywhere from `position` to `position + trail`. Vectors are (3, n)."""
    clear = np.ones(position.shape[1], bool)
    if not cabins or not len(clear):
        return clear
    trail = np.zeros_like(position) if trail is None else trail
    margin = (length(trail) + 2 * radius).max()
    for middle, half_edges in cabins:
        reach = np.abs(half_edges).sum(axis=1) + margin
        near = np.flatnonzero(np.abs(position[0] - middle[0]) < reach[0])
        near = near[np.abs(position[2, near] - middle[2]) < reach[2]]
        if not len(near):
            continue
        # In the cabin's own axes, where it runs from -1 to 1.
        to_cabin = np.linalg.inv(half_edges)
        start = np.einsum("ij,jn->in", to_cabin, position[:, near] - middle[:, None])
        step = np.einsum("ij,jn->in", to_cabin, trail[:, near])
        walls = 1 + np.outer(np.linalg.norm(to_cabin, axis=1), radius[near])
        clear[near[_crosses(start, step, walls)]] = False
    return clear


def _crosses(start: Reals, step: Reals, walls: Reals) -> NDArray[np.bool_]:
    """The slab test: whether some part of each segment is between the walls on all three axes at once."""
    speed = np.maximum(np.abs(step), 1e-12)
    to_middle = np.where(step < 0, start, -start)
    enters, leaves = ((to_middle - walls) / speed).max(axis=0), ((to_middle + walls) / speed).min(axis=0)
    return np.asarray(np.maximum(enters, 0) <= np.minimum(leaves, 1))
