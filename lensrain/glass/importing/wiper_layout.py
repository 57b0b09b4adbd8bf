"""Where wipers go on a windscreen: along its lower edge, each as long as can stay on the glass.

One wiper stands in the middle and sweeps to both sides. More work in tandem: all park to the right, and swing
to a little past upright.
"""

import numpy as np

from ...water.arrays import Bools, Points, Reals
from ..arrays import area_vectors, dot, length, rasterised, signed_areas, tangents
from ..shape import PaneShape
from ..vehicle import Vehicle
from ..wiper import Wiper
from .windows import FACES_AHEAD, Window

SINGLE_END, TANDEM_END = np.radians(165), np.radians(100)  # The furthest that an arm turns from the right.
WIDEST_SWEEP = np.radians(160)
INNER = 0.25  # The share of the arm that has no blade.
LONGEST_ARM = 1.25  # Over the distance between two pivots.
EDGE_MARGIN = 0.015  # Of the glass's height.
LIFT = 0.004  # In metres, so that a blade is drawn outside the glass.
_ANGLES = np.radians(np.arange(-20.0, 200))
_UPRIGHT = int(np.abs(_ANGLES - np.radians(80)).argmin())  # Every arc goes through this one.
_OUTLINE_SIZE = 256


def place(windscreen: Window, count: int, vehicle: Vehicle) -> list[Wiper]:
    """From left to right, as the driver sees them."""
    normals = area_vectors(windscreen.corners)
    normals /= length(normals)[:, None]
    # Glass that wraps round the cabin is wiped only in front.
    ahead = dot(normals, vehicle.forward)
    front = (ahead > FACES_AHEAD / 2) & (ahead > np.abs(dot(normals, vehicle.right)) / 2)
    front |= not front.any()
    unit = float(np.ptp(windscreen.corners[front], axis=(0, 1)).max())
    corners = windscreen.corners[front] / unit
    flat = _as_the_driver_sees_it(corners, windscreen.flat[front] / unit, vehicle)
    shape, outline = PaneShape(corners, flat), Outline(flat)

    spacing = outline.width / (count + 0.6)
    pivots = [outline.width / 2] if count == 1 else spacing * (np.arange(count) + 0.42)
    end = SINGLE_END if count == 1 else TANDEM_END
    wipers = []
    for across in pivots:
        places = _widest_arc(outline, outline.lower_edge(across), LONGEST_ARM * spacing, end)
        lift = -shape.normal[shape.nodes(places)] * LIFT * vehicle.metre
        wipers.append(Wiper(*(shape.locate(places) * unit + lift), inner=INNER))
    return wipers


class Outline:
    """The glass's lower and upper edges, as heights over x. They bridge the bar of a divided windscreen."""

    def __init__(self, flat: Points) -> None:
        self.width, self.height = float(flat.real.max()), float(flat.imag.max())
        last = _OUTLINE_SIZE - 1
        pixels = (flat.real / self.width + 1j * flat.imag / self.height) * last
        covered = rasterised(np.asarray(pixels, complex), (_OUTLINE_SIZE, _OUTLINE_SIZE)) >= 0
        columns = np.flatnonzero(covered.any(axis=0))
        self._x = columns / last * self.width
        self._lower = (covered.argmax(axis=0)[columns] / last + EDGE_MARGIN) * self.height
        self._upper = (1 - covered[::-1].argmax(axis=0)[columns] / last - EDGE_MARGIN) * self.height

    def lower_edge(self, x: float) -> complex:
        return complex(x, np.interp(x, self._x, self._lower))

    def holds(self, places: Points) -> Bools:
        x, y = places.real, places.imag
        between = (y >= np.interp(x, self._x, self._lower)) & (y <= np.interp(x, self._x, self._upper))
        return np.asarray(between & (np.abs(x - self.width / 2) < self.width / 2 - EDGE_MARGIN * self.height))


def _as_the_driver_sees_it(corners: Reals, flat: Points, vehicle: Vehicle) -> Points:
    """From the lower left corner, with x to the right and y up the glass."""
    right = np.einsum("t,ti,i", signed_areas(flat), tangents(corners, flat), vehicle.right)
    flat = (flat * np.exp(-1j * np.angle(right))).conj()
    return np.asarray(flat - complex(flat.real.min(), flat.imag.min()))


def _widest_arc(outline: Outline, pivot: complex, longest: float, end: float) -> Points:
    """The pivot and the two tips. The angle counts twice, or a long arm that barely moves would win."""
    lengths = np.linspace(0.05, 1, 96) * min(longest, 1.2 * outline.height)
    blades = pivot + np.einsum("l,a,b->lab", lengths, np.exp(1j * _ANGLES), np.linspace(INNER, 1, 8))
    off = np.pad(~outline.holds(blades).all(axis=2), ((0, 0), (1, 1)), constant_values=True)
    before, after = off[:, _UPRIGHT + 1 :: -1].argmax(axis=1), off[:, _UPRIGHT + 1 :].argmax(axis=1)
    parked = _ANGLES[np.minimum(_UPRIGHT - before + 1, _UPRIGHT)]
    angle = (np.minimum(_ANGLES[_UPRIGHT + after - 1], end) - parked).clip(0.1, WIDEST_SWEEP)
    best = int((lengths * angle).argmax())
    tips = pivot + lengths[best] * np.exp(1j * (parked[best] + np.array([0, angle[best]])))
    return np.array([pivot, *tips])
