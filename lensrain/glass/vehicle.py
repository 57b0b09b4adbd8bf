"""The axes and units that a vehicle's glass is given in."""

from typing import NamedTuple

import numpy as np

from ..water.arrays import Reals
from .arrays import length


class Vehicle(NamedTuple):
    """The vehicle's own axes, and the game's units in a metre."""

    up: Reals
    forward: Reals
    metre: float

    @property
    def right(self) -> Reals:
        """Where the axes are left-handed, this is the left."""
        across = np.cross(self.forward, self.up)
        return np.asarray(across / length(across))
