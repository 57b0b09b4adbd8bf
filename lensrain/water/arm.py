"""The geometry of a game's wiper arm, in 3D. On a lens the third coordinate is 0."""

import math
from typing import NamedTuple

import numpy as np

from .arrays import Points, Reals
from .glass import Glass

MAX_GAP = 0.5  # Glass further than this from the plane of the arm's swing, over its length, is not wiped.


class Arm:
    """`points` are its pivot, its parked tip and its swept tip. Its length changes evenly between the two."""

    def __init__(self, points: Reals, inner: float) -> None:
        self.pivot, self.inner = points[0], inner
        parked, swept = points[1:] - self.pivot
        self.lengths = math.hypot(*parked), math.hypot(*swept)
        normal = np.cross(parked, swept)
        self.angle = math.atan2(math.hypot(*normal), float(parked @ swept))
        self.axis = normal / math.hypot(*normal)
        self._axes = np.array(
            [parked / self.lengths[0], np.cross(self.axis, parked) / self.lengths[0], self.axis]
        )

    def points(self, phase: Reals | float, out: Reals) -> Reals:
        """The points these shares of the way out along the arm. The two broadcast together."""
        turn, reach = self.angle * np.asarray(phase), np.interp(phase, (0, 1), self.lengths) * out
        along, aside = (reach * np.cos(turn))[..., None], (reach * np.sin(turn))[..., None]
        return np.asarray(self.pivot + along * self._axes[0] + aside * self._axes[1])

    def in_plane(self, points: Reals) -> tuple[Points, Reals]:
        """Points seen along the axis, with the parked arm along x, and their heights above that plane."""
        along, aside, height = np.einsum("ai,...i->a...", self._axes, points - self.pivot)
        return along + 1j * aside, height


class ArmArc(NamedTuple):
    """An arm's arc on a glass."""

    arm: Arm
    glass: Glass

    @property
    def angle(self) -> float:
        return self.arm.angle

    @property
    def reach(self) -> tuple[float, float]:
        return self.arm.inner * self.arm.lengths[0], self.arm.lengths[0]

    def polar(self, places: Points) -> tuple[Reals, Reals]:
        arm = self.arm
        seen, height = arm.in_plane(self.glass.locate(places))
        # From the middle of the arc, so that the angle jumps only far outside it.
        angle = np.angle(seen * np.exp(-0.5j * arm.angle)) + arm.angle / 2
        distance = np.abs(seen) * arm.lengths[0] / np.interp(angle, (0, arm.angle), arm.lengths)
        return np.where(np.abs(height) < MAX_GAP * arm.lengths[0], distance, 2 * arm.lengths[0]), angle
