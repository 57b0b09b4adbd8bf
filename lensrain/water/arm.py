"""The geometry of a game's wiper arm, on flat glass."""

import math
from typing import NamedTuple

import numpy as np

from .arrays import Points, Reals
from .glass import Glass


class Arm:
    """`places` are its pivot, its parked tip and its swept tip. Its length changes evenly between the two."""

    def __init__(self, places: Points, inner: float) -> None:
        self.pivot, self.inner = complex(places[0]), inner
        parked, swept = (places[1:] - self.pivot).tolist()
        self.lengths = abs(parked), abs(swept)
        self._parked, self._turn = np.angle(parked), float(np.angle(swept * parked.conjugate()))
        self.angle = abs(self._turn)

    def places(self, phase: Reals | float, out: Reals) -> Points:
        """These shares of the way out along the arm. The two broadcast together."""
        direction = np.exp(1j * (self._parked + self._turn * np.asarray(phase)))
        return np.asarray(self.pivot + direction * np.interp(phase, (0, 1), self.lengths) * out)

    def polar(self, places: Points) -> tuple[Reals, Reals]:
        """Distances are as if the arm kept its parked length."""
        # From the middle of the arc, so that the angle jumps only far outside it.
        seen = (places - self.pivot) * np.exp(-1j * (self._parked + self._turn / 2))
        angle = np.angle(seen) * math.copysign(1, self._turn) + self.angle / 2
        return np.abs(seen) * self.lengths[0] / np.interp(angle, (0, self.angle), self.lengths), angle


class ArmArc(NamedTuple):
    """The arc on a glass of an arm that is on its screen."""

    arm: Arm
    glass: Glass

    @property
    def angle(self) -> float:
        return self.arm.angle

    @property
    def reach(self) -> tuple[float, float]:
        return self.arm.inner * self.arm.lengths[0], self.arm.lengths[0]

    def polar(self, places: Points) -> tuple[Reals, Reals]:
        return self.arm.polar(self.glass.to_screen(places))
