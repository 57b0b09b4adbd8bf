"""The volume of rain: three nested boxes that follow the camera, dense near it and sparse far away.

What leaves a box by one side comes back in by the other, so no speed opens a gap. Everything fades out
before it reaches a side, so no edge shows.
"""

import numpy as np

from .laws import Floats, Indices, length, ramp
from .terrain import Terrain

NEAR, MIDDLE, FAR, UNBOXED = range(4)  # a drop that the game adds, and its splash, are in no box
_ENDLESS = 1e15
REACH = np.array([2.2, 7.0, 19.0, _ENDLESS])  # from a box's middle to its sides
HEIGHT = np.array([4.0, 7.5, 13.0, _ENDLESS])
# Drops are dealt to the boxes in this order, so that any number of them is shared out alike.
DEAL = np.array([MIDDLE, FAR, NEAR, MIDDLE, FAR, MIDDLE, FAR, MIDDLE, FAR, MIDDLE])

_FADE_FROM = 0.65  # of the reach
_FADE_HEIGHT = 0.15  # of the height
_PROBES = np.mgrid[-1:1:5j, -1:1:5j].reshape(2, -1)  # where a box looks for its lowest ground


class Boxes:
    """The boxes at one moment. The far one surrounds `focus`, the others `eye`."""

    def __init__(self, eye: Floats, focus: Floats, terrain: Terrain) -> None:
        middle = np.stack([eye, eye, focus, eye], axis=1)
        self.focus = focus
        self.plan = middle[::2]
        probes = self.plan[:, :UNBOXED, None] + _PROBES[:, None] * REACH[:UNBOXED, None]
        lowest = terrain.ground_height(probes.reshape(2, -1)).reshape(UNBOXED, -1).min(axis=1)
        lowest = np.append(lowest, -_ENDLESS)
        # A box stands on the ground until the camera lifts it off: no drop is wasted underground.
        self.floor = np.maximum(middle[1] - HEIGHT / 2, lowest)
        self._lift = self.floor - lowest

    def scatter(self, box: Indices, rng: np.random.Generator) -> Floats:
        """A random point in each of the given boxes."""
        position = rng.random((3, len(box)))
        position[::2] = self.plan[:, box] + (2 * position[::2] - 1) * REACH[box]
        position[1] = self.floor[box] + position[1] * HEIGHT[box]
        return position

    def wrap(self, position: Floats, box: Indices) -> Indices:
        """Bring back, in place, what has left by a side, and return which that was."""
        reach = REACH.take(box)
        offset = position[::2] - self.plan.take(box, axis=1)
        outside = np.abs(offset) > reach
        left = np.flatnonzero(outside[0] | outside[1])
        width = 2 * reach[left]
        position[::2, left] -= np.rint(offset[:, left] / width) * width
        return left

    def echoes(self, position: Floats, box: int) -> Floats:
        """(3, 3n): each point of a box again, half of the box away in x, in z, and in both."""
        moved = position[::2] - np.copysign(REACH[box], position[::2] - self.plan[:, box, None])
        echoes = np.tile(position[:, None], (1, 3, 1))
        echoes[0, 0] = echoes[0, 2] = moved[0]
        echoes[2, 1] = echoes[2, 2] = moved[1]
        return echoes.reshape(3, -1)

    def fade(self, position: Floats, box: Indices) -> Floats:
        """1 well inside a box, falling to 0 at its sides and top, and at its floor if that is in the air."""
        across = length(position[::2] - self.plan.take(box, axis=1)) / REACH.take(box)
        height = HEIGHT.take(box)
        up = position[1] - self.floor.take(box)
        margin = np.minimum(height - up, up + np.maximum(_FADE_HEIGHT * height - self._lift.take(box), 0))
        return ramp(across, 1, _FADE_FROM) * ramp(margin / height, 0, _FADE_HEIGHT)
