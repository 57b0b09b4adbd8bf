"""The stock masks: outlines that water takes on upright glass.

Each is a few round drops that have run together, so no part of it is more pointed than the smallest of them.
"""

from typing import NamedTuple

import numpy as np

from . import fields
from .fields import EDGE, Field

_MASK_SIZE = 256
_MASK_REACH = 2.2  # from the middle of the mask to its edge, in radii
_NECK = 0.13  # in radii; how far tension fills the corner between two lobes


class Shape(NamedTuple):
    name: str
    # The centre and radius of each drop that joined one of radius 1. A centre is x + iy, with y down.
    lobes: tuple[tuple[complex, float], ...] = ()

    def mask(self) -> Field:
        across = ((np.arange(_MASK_SIZE) + 0.5) / _MASK_SIZE * 2 - 1) * _MASK_REACH
        point = across + 1j * across[:, None]
        inside = [radius - abs(point - centre) for centre, radius in ((0j, 1.0), *self.lobes)]
        return fields.sharpen(EDGE + _NECK * np.logaddexp.reduce(np.array(inside) / _NECK))


# Merged drops take their shapes from the last third, with the lobe toward the top.
STOCK = (
    Shape("round"),
    Shape("egg", ((-0.26j, 0.88),)),
    Shape("egg", ((0.1 - 0.36j, 0.82),)),
    Shape("egg", ((-0.08 - 0.42j, 0.84), (0.3 + 0.1j, 0.78))),
    Shape("egg", ((0.32 + 0.08j, 0.86), (-0.35j, 0.78))),
    Shape("egg", ((-0.5j, 0.8),)),
    Shape("egg", ((0.25 - 0.35j, 0.8), (-0.2 - 0.3j, 0.78))),
    Shape("pinned", ((0.62 + 0.2j, 0.68), (-0.2 - 0.55j, 0.7))),
    Shape("pinned", ((0.45 - 0.4j, 0.72), (-0.35 - 0.35j, 0.66))),
    Shape("pinned", ((0.65 - 0.05j, 0.8), (0.1 + 0.45j, 0.66))),
    Shape("pinned", ((0.3 - 0.55j, 0.72), (0.45 + 0.25j, 0.66))),
    Shape("pinned", ((-0.5 - 0.3j, 0.76), (0.25 - 0.45j, 0.66), (0.4 + 0.25j, 0.64))),
    Shape("pinned", ((-0.2 - 0.62j, 0.74), (0.42 - 0.15j, 0.68))),
    Shape("pinned", ((0.72 + 0.25j, 0.72), (-0.5 - 0.3j, 0.7))),
    Shape("pinned", ((0.6 - 0.55j, 0.78), (-0.45 - 0.3j, 0.66))),
    Shape("pinned", ((-0.55 + 0.12j, 0.7), (0.5 + 0.18j, 0.7), (0.1 - 0.42j, 0.74))),
    Shape("stretched", ((0.06 - 0.66j, 0.88),)),
    Shape("stretched", ((-0.15 - 0.75j, 0.8), (0.3 - 0.35j, 0.72))),
    Shape("stretched", ((0.35 - 0.68j, 0.84), (-0.3 + 0.25j, 0.74))),
    Shape("stretched", ((0.8 - 0.12j, 0.86), (0.3 + 0.3j, 0.72))),
    Shape("lobed", ((-1.0j, 0.84), (0.45 + 0.1j, 0.7))),
    Shape("lobed", ((0.3 - 1.0j, 0.82), (-0.4 - 0.2j, 0.7))),
    Shape("lobed", ((-0.2 - 1.1j, 0.92), (-0.5 - 0.3j, 0.7))),
    Shape("lobed", ((0.25 - 0.85j, 0.8), (0.65 - 0.15j, 0.72))),
    Shape("lobed", ((-0.45 - 0.85j, 0.72), (0.7 - 0.35j, 0.72))),
    Shape("lobed", ((0.4 - 0.85j, 0.76), (-0.2 - 0.95j, 0.72))),
    Shape("lobed", ((-0.95j, 0.86), (-0.75 - 0.1j, 0.72))),
    Shape("lobed", ((-0.4 - 1.0j, 0.72), (0.2 - 0.6j, 0.7))),
    Shape("lobed", ((0.15 - 1.1j, 0.92), (-0.45 + 0.05j, 0.72))),
    Shape("lobed", ((0.6 - 0.8j, 0.72), (-0.45 - 0.7j, 0.72))),
)
