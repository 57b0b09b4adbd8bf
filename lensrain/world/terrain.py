"""What the rain lands on: the ground, and roofs above it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .laws import Floats

Ground = float | Callable[[Floats, Floats], ArrayLike]
BOTTOMLESS = -1e12  # the height of the ground where a game's function says that there is none


def roof_turns(roofs: Floats) -> Floats:
    """How each roof's outline turns at each corner, seen from above. A convex one has a single sign."""
    side = np.roll(roofs, -1, axis=1) - roofs
    following = np.roll(side, -1, axis=1)
    return side[..., 0] * following[..., 2] - side[..., 2] * following[..., 0]


class Terrain:
    """`roofs` has the shape (n, 4, 3): the corners of convex quadrilaterals, in order."""

    def __init__(self, ground: Ground, roofs: Floats) -> None:
        self.ground = ground
        self.roofs = roofs
        plan = roofs[..., ::2]
        self._low, self._high = plan.min(axis=1), plan.max(axis=1)
        self._middle = roofs.mean(axis=1)

        side = np.roll(plan, -1, axis=1) - plan
        self._inward = side[..., ::-1] * (-1, 1) * np.sign(roof_turns(roofs))[..., None]
        self._edge = (self._inward * plan).sum(axis=2, keepdims=True)

        normal = np.cross(roofs[:, 2] - roofs[:, 0], roofs[:, 3] - roofs[:, 1])
        self._pitch = -normal[:, ::2] / normal[:, 1:2]

    def ground_height(self, plan: Floats) -> Floats:
        """The height of the ground at each (x, z)."""
        height = np.empty(plan.shape[1])
        if not callable(self.ground):
            height[:] = self.ground
        elif len(height):
            given = np.asarray(self.ground(plan[0].copy(), plan[1].copy()))
            if given.dtype.kind not in "fiu" or given.shape not in ((), height.shape):
                raise ValueError(f"ground must return one height for each x and z, not {given!r:.60}")
            height[:] = given
            height[~(np.abs(height) < -BOTTOMLESS)] = BOTTOMLESS
        return height

    def top(self, plan: Floats, below: Floats | None = None) -> Floats:
        """The height of the first thing that rain meets at each (x, z), falling from `below` or the sky."""
        height = self.ground_height(plan)
        if not len(self.roofs) or not len(height):
            return height
        in_reach = ((self._low <= plan.max(axis=1)) & (self._high >= plan.min(axis=1))).all(axis=1)
        for roof in np.flatnonzero(in_reach):
            covered = np.flatnonzero((self._inward[roof] @ plan >= self._edge[roof]).all(axis=0))
            middle = self._middle[roof]
            level = middle[1] + self._pitch[roof] @ (plan[:, covered] - middle[::2, None])
            if below is not None:
                level[level > below[covered]] = BOTTOMLESS
            height[covered] = np.maximum(height[covered], level)
        return height
