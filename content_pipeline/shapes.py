"""The stock masks: outlines that water takes on upright glass."""

import math
from typing import NamedTuple

import numpy as np

from . import fields
from .fields import EDGE, Field

_MASK_SIZE = 256
_MASK_REACH = 1.6  # from the middle of the mask to its edge, in radii

# The share of the wobble in each of the outline's harmonics. Tension irons out the higher ones.
_HARMONICS = {2: 1.0, 3: 0.55, 4: 0.25, 5: 0.1}


class Shape(NamedTuple):
    name: str
    stretch: float = 1.0  # height over width
    sag: float = 0.0  # how much fatter below than above
    lean_deg: float = 0.0
    wobble: float = 0.0  # of the radius, where flaws in the glass pin the outline
    phase: float = 0.0  # radians; picks one of many wobbles

    def mask(self) -> Field:
        across = ((np.arange(_MASK_SIZE) + 0.5) / _MASK_SIZE * 2 - 1) * _MASK_REACH
        point = (across + 1j * across[:, None]) * np.exp(1j * math.radians(self.lean_deg))
        y = point.imag / self.stretch
        x = point.real * np.exp(-self.sag * y)
        angle = np.arctan2(y, x)
        waves = sum(share * np.cos(n * angle + n * n * self.phase) for n, share in _HARMONICS.items())
        return fields.sharpen(EDGE + 1 + self.wobble * waves - np.hypot(x, y))


STOCK = (
    Shape("round"),
    Shape("egg", 1.03, 0.04, 0, 0.005, 0.4),
    Shape("egg", 1.05, 0.06, 5, 0.008, 1.3),
    Shape("egg", 1.08, 0.08, -4, 0.006, 2.1),
    Shape("egg", 1.11, 0.10, 2, 0.010, 2.9),
    Shape("egg", 1.02, 0.07, -9, 0.010, 3.8),
    Shape("egg", 1.14, 0.13, -2, 0.006, 4.6),
    Shape("egg", 1.07, 0.08, 12, 0.012, 5.5),
    Shape("egg", 0.98, 0.06, 3, 0.008, 0.9),
    Shape("egg", 1.10, 0.06, -13, 0.012, 1.7),
    Shape("egg", 1.06, 0.10, -1, 0.004, 3.5),
    Shape("lopsided", 1.00, 0.03, 20, 0.018, 0.2),
    Shape("lopsided", 1.05, 0.05, -28, 0.022, 1.1),
    Shape("lopsided", 0.96, 0.03, 14, 0.020, 1.9),
    Shape("lopsided", 1.08, 0.06, 34, 0.022, 2.6),
    Shape("lopsided", 1.02, 0.02, -45, 0.028, 3.3),
    Shape("lopsided", 1.10, 0.08, -32, 0.018, 4.2),
    Shape("lopsided", 0.97, 0.05, -17, 0.026, 5.0),
    Shape("lopsided", 1.06, 0.03, 55, 0.034, 5.8),
    Shape("lopsided", 1.03, 0.05, 8, 0.028, 0.65),
    Shape("stretched", 1.18, 0.07, 4, 0.012, 2.4),
    Shape("stretched", 1.24, 0.11, -6, 0.014, 3.1),
    Shape("stretched", 1.32, 0.15, 2, 0.010, 4.0),
    Shape("stretched", 1.20, 0.09, 16, 0.020, 4.9),
    Shape("stretched", 0.88, 0.04, -8, 0.014, 1.5),
)
