"""The stock masks: outlines that water takes on upright glass."""

import math
from typing import NamedTuple

import numpy as np

from . import fields
from .fields import EDGE, Field

_MASK_SIZE = 256
_MASK_REACH = 2.2  # from the middle of the mask to its edge, in radii

# The share of the wobble in each of the outline's harmonics. Tension irons out the higher ones.
_HARMONICS = {2: 1.0, 3: 0.8, 4: 0.45, 5: 0.28, 6: 0.14, 7: 0.08}
_NECK = 0.22  # in radii; how far tension fills the corner between two lobes


class Shape(NamedTuple):
    name: str
    stretch: float = 1.0  # height over width
    sag: float = 0.0  # how much fatter below than above
    lean_deg: float = 0.0
    wobble: float = 0.0  # of the radius, where flaws in the glass pin the outline
    phase: float = 0.0  # radians; picks one of many wobbles
    lobes: tuple[tuple[complex, float], ...] = ()  # the centre and radius of each drop that merged into it

    def mask(self) -> Field:
        across = ((np.arange(_MASK_SIZE) + 0.5) / _MASK_SIZE * 2 - 1) * _MASK_REACH
        point = (across + 1j * across[:, None]) * np.exp(1j * math.radians(self.lean_deg))
        y = point.imag / self.stretch
        x = point.real * np.exp(-self.sag * y)
        angle = np.arctan2(y, x)
        waves = sum(share * np.cos(n * angle + n * n * self.phase) for n, share in _HARMONICS.items())
        inside = [1 - np.hypot(x, y), *(radius - abs(point - centre) for centre, radius in self.lobes)]
        joined = _NECK * np.logaddexp.reduce(np.array(inside) / _NECK)
        return fields.sharpen(EDGE + joined + self.wobble * waves)


# Merged drops take their shapes from the last third, with the lobe toward the top.
STOCK = (
    Shape("round"),
    Shape("egg", 1.03, 0.05, 0, 0.016, 0.4),
    Shape("egg", 1.06, 0.08, 5, 0.022, 1.3),
    Shape("egg", 1.10, 0.11, -4, 0.018, 2.1),
    Shape("egg", 0.97, 0.09, 2, 0.028, 2.9),
    Shape("egg", 1.14, 0.15, -2, 0.020, 4.6),
    Shape("egg", 1.07, 0.10, 12, 0.030, 5.5),
    Shape("pinned", 1.00, 0.03, 20, 0.042, 0.2),
    Shape("pinned", 1.05, 0.12, -28, 0.048, 1.1),
    Shape("pinned", 0.94, 0.06, 14, 0.045, 1.9),
    Shape("pinned", 1.08, 0.14, 34, 0.055, 2.6),
    Shape("pinned", 1.02, 0.04, -45, 0.062, 3.3),
    Shape("pinned", 1.10, 0.18, -12, 0.050, 4.2),
    Shape("pinned", 0.95, 0.10, -17, 0.066, 5.0),
    Shape("pinned", 1.06, 0.05, 55, 0.072, 5.8),
    Shape("pinned", 1.00, 0.20, 8, 0.058, 0.65),
    Shape("stretched", 1.22, 0.13, 4, 0.040, 2.4),
    Shape("stretched", 1.30, 0.20, -6, 0.046, 3.1),
    Shape("stretched", 1.20, 0.09, 22, 0.060, 4.9),
    Shape("stretched", 0.84, 0.08, -8, 0.044, 1.5),
    Shape("lobed", 1.00, 0.04, 0, 0.030, 0.7, ((-0.95j, 0.48),)),
    Shape("lobed", 1.00, 0.06, 0, 0.040, 1.6, ((0.25 - 1.0j, 0.62),)),
    Shape("lobed", 0.95, 0.02, 0, 0.035, 2.3, ((-0.2 - 1.15j, 0.75),)),
    Shape("lobed", 1.04, 0.08, 0, 0.045, 3.0, ((0.1 - 1.1j, 0.38),)),
    Shape("lobed", 0.98, 0.00, 0, 0.030, 3.7, ((-0.45 - 0.85j, 0.55), (0.8 - 0.45j, 0.36))),
    Shape("lobed", 1.00, 0.05, 0, 0.050, 4.4, ((0.3 - 0.8j, 0.6),)),
    Shape("lobed", 0.92, 0.03, 0, 0.035, 5.1, ((-1.2j, 0.56), (-0.85 + 0.3j, 0.4))),
    Shape("lobed", 1.02, 0.10, 0, 0.040, 5.9, ((-0.35 - 1.05j, 0.5),)),
    Shape("lobed", 1.00, 0.02, 0, 0.028, 0.1, ((0.15 - 1.25j, 0.8),)),
    Shape("lobed", 0.96, 0.06, 0, 0.045, 2.0, ((0.5 - 0.9j, 0.46), (-0.5 - 0.8j, 0.42))),
)
