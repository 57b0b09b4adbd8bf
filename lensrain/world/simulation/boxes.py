"""The volume of rain: three nested boxes that follow the camera, dense near it and sparse far away.

What leaves a box by one side comes back in by the other, so no speed opens a gap. Everything fades out
before it reaches a side, so no edge shows.
"""

import numpy as np

from .physics import Indices, Reals, length, smoothstep
from .terrain import Terrain

NEAR, MIDDLE, FAR, UNBOXED = range(4)  # a drop that the game adds, and its splash, are in no box
_ENDLESS = 1e15
REACH = np.array([2.2, 7.0, 19.0, _ENDLESS])  # from a box's middle to its sides
HEIGHT = np.array([4.0, 7.5, 13.0, _ENDLESS])
# Drops go to the boxes in this order, so that the first n are in the same proportions for any n.
BOX_ORDER = np.array([MIDDLE, FAR, NEAR, MIDDLE, FAR, MIDDLE, FAR, MIDDLE, FAR, MIDDLE])

_FADE_FROM = 0.65  # of the reach
_FADE_HEIGHT = 0.15  # of the height
_PROBES = np.mgrid[-1:1:5j, -1:1:5j].reshape(2, -1)  # where a box looks for its lowest ground


class Boxes:
    """The boxes at one moment. The far one surrounds `focus`, the others `eye`."""

    def __init__(self, eye: Reals, focus: Reals, terrain: Terrain) -> None:
        middle = np.stack([eye, eye, focus, eye], axis=1)
        self.focus = focus
        self.xz = middle[::2]
        probes = self.xz[:, :UNBOXED, None] + _PROBES[:, None] * REACH[:UNBOXED, None]
        lowest = terrain.ground_height(probes.reshape(2, -1)).reshape(UNBOXED, -1).min(axis=1)
        lowest = np.append(lowest, -_ENDLESS)
        # A box is centred on the camera, but never reaches below the ground, where drops would be wasted.
        self.floor = np.maximum(middle[1] - HEIGHT / 2, lowest)
        self._clearance = self.floor - lowest

    def random_points(self, box: Indices, rng: np.random.Generator) -> Reals:
        """A random point in each of the given boxes."""
        position = rng.random((3, len(box)))
        position[::2] = self.xz[:, box] + (2 * position[::2] - 1) * REACH[box]
        position[1] = self.floor[box] + position[1] * HEIGHT[box]
        return position

    def wrap(self, position: Reals, box: Indices) -> Indices:
        """Move what has left by one side to the other, in place, and return its indices."""
        reach = REACH.take(box)
        offset = position[::2] - self.xz.take(box, axis=1)
        outside = np.abs(offset) > reach
        wrapped = np.flatnonzero(outside[0] | outside[1])
        width = 2 * reach[wrapped]
        position[::2, wrapped] -= np.rint(offset[:, wrapped] / width) * width
        return wrapped

    def copies(self, position: Reals, box: int) -> Reals:
        """(3, 3n): each point of a box again, half of the box away in x, in z, and in both."""
        moved = position[::2] - np.copysign(REACH[box], position[::2] - self.xz[:, box, None])
        copies = np.tile(position[:, None], (1, 3, 1))
        copies[0, 0] = copies[0, 2] = moved[0]
        copies[2, 1] = copies[2, 2] = moved[1]
        return copies.reshape(3, -1)

    def fade(self, position: Reals, box: Indices) -> Reals:
        """1 well inside a box, falling to 0 at its sides and top, and at its floor if that is in the air."""
        across = length(position[::2] - self.xz.take(box, axis=1)) / REACH.take(box)
        height = HEIGHT.take(box)
        up = position[1] - self.floor.take(box)
        margin = np.minimum(
            height - up, up + np.maximum(_FADE_HEIGHT * height - self._clearance.take(box), 0)
        )
        return smoothstep(across, 1, _FADE_FROM) * smoothstep(margin / height, 0, _FADE_HEIGHT)
