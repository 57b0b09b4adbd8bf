"""One pane, laid flat the right way up for a vehicle, with its wet side found."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from ..water.arrays import Bools, Reals
from ..water.geometry.glass import MASK_SIZE
from ..water.geometry.grid import GRID
from .arrays import dot, rasterised, side_facing, signed_areas, tangents
from .limits import SIDES
from .pane import Pane
from .shape import PaneShape
from .vehicle import Vehicle

FRAME_METRES = 0.5  # What a profile's "frame height" is on a pane.
# A default wet side that faces the ground by more than this cosine is taken to be the dry one. Glass that
# also faces ahead, as under a helicopter's nose, gets the oncoming rain and may lean further.
OVERHANG, OVERHANG_AHEAD = 0.15, 0.55
SAMPLES = 64  # Nodes that stand for the whole pane.


class PaneGlass:
    """Flat places run from 0 to `extent`, with y down the slope.

    They are in frame heights, and so are its 3D points, which are from the vehicle's point `centre`.
    """

    def __init__(self, pane: Pane, vehicle: Vehicle, centre: Reals) -> None:
        unit = FRAME_METRES * vehicle.metre
        corners, flat = (pane._corners - centre) / unit, pane._flat / unit
        size = float(np.ptp(corners, axis=(0, 1)).max()) * FRAME_METRES
        if not SIDES[0] <= size <= SIDES[1]:
            raise ValueError(
                f"a pane must measure {SIDES[0]:g} to {SIDES[1]:g} m, not {size:.3g}: "
                "set metre to the mesh's units in one metre"
            )
        steps, areas = tangents(corners, flat), np.abs(signed_areas(flat))
        slope = np.einsum("t,ti,i", areas, steps, -vehicle.up - 0.01 * vehicle.forward)
        flat = flat * (1j * np.exp(-1j * np.angle(slope)))
        self._flat = flat - complex(flat.real.min(), flat.imag.min())
        self.extent = complex(self._flat.real.max(), self._flat.imag.max())
        self.area = self.extent.real * self.extent.imag  # Of its bounding box.
        self.inside = self._covered(GRID)
        self.shape = PaneShape(corners, self._flat)
        self.normal = self.shape.normal * _wet_side(pane, self.shape, vehicle)
        on_mesh = np.flatnonzero(self.shape.on_mesh)
        self.samples = on_mesh[np.linspace(0, len(on_mesh) - 1, SAMPLES).astype(np.intp)]
        self.facing = float(dot(self.normal[self.samples], vehicle.forward).mean())

    @cached_property
    def mask(self) -> NDArray[np.uint8]:
        """Over the flat glass's box. Its edge is trimmed, so that filtering does not reach past it."""
        filled = Image.fromarray(np.pad(self._covered(MASK_SIZE), 1) * np.uint8(255))
        return np.asarray(filled.filter(ImageFilter.MinFilter(3)))[1:-1, 1:-1]

    def _covered(self, size: tuple[int, int]) -> Bools:
        x, y = self._flat.real * (size[0] / self.extent.real), self._flat.imag * (size[1] / self.extent.imag)
        return rasterised(x - 0.5 + 1j * (y - 0.5), size) >= 0


def _wet_side(pane: Pane, shape: PaneShape, vehicle: Vehicle) -> float:
    """1 if the flat glass's x cross y points out of the wet side, and -1 if not."""
    if pane._wet_side:
        return pane._wet_side
    # Away from the origin. A pane that goes through the origin is wet in front, or on top.
    side = (
        side_facing(pane._corners, pane._flat, pane._corners.mean(axis=1))
        or side_facing(pane._corners, pane._flat, vehicle.forward + vehicle.up / 2)
        or 1.0
    )
    normal = side * shape.normal[shape.on_mesh].mean(axis=0)
    overhang = OVERHANG_AHEAD if dot(normal, vehicle.forward) > OVERHANG else OVERHANG
    return -side if dot(normal, vehicle.up) < -overhang else side
