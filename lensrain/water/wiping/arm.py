"""The geometry of a wiper's arm on flat glass, and the cells that it sweeps."""

import functools
import math
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Grid, Indices, Points, Reals
from ..geometry.glass import UNMOVED, Affine, Glass, mapped
from ..geometry.grid import GRID
from ..geometry.tiles import Tile

BANDS = 96  # Along the blade. Each has its own load of water, and its own nick in the rubber.
WAVE_WIDTH = 0.075  # Of the water that a blade pushes, at its usual widest.
# Of an arm that crosses a whole glass: its pivot's depth, in glass heights from the top, and its length.
PIVOT_DEPTH, LONG_ARM = 1.2, 1e4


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


class ArmPlace(NamedTuple):
    """Where an arm lies."""

    points: tuple[complex, ...]  # Its pivot and two tips on the screen, with x in frame widths.
    inner: float
    pane: int = 0


class SweptCells:
    """The cells of a tile that a blade, or its wave, can reach. It never changes."""

    def __init__(self, points: tuple[complex, ...], inner: float, to_screen: Affine, tile: Tile) -> None:
        self.arm, self._to_screen = Arm(np.array(points), inner), to_screen
        self._reach = inner * self.arm.lengths[0], self.arm.lengths[0]
        distance, angle = (values.ravel() for values in self.polar(tile.centres()))
        beyond = np.maximum(-angle, angle - self.arm.angle) * distance
        near = (self.within_reach(distance) & (beyond < 2 * WAVE_WIDTH)).nonzero()[0]
        self.index: Indices = np.arange(GRID[0] * GRID[1]).reshape(GRID[::-1])[tile.cells].take(near)
        self.distance, self.angle = (values[near].astype(np.float32) for values in (distance, angle))
        self.span = self._reach[0], min(self._reach[1], float(distance.max()))
        self.band_width = max(self.span[1] - self.span[0], 1e-6) / BANDS
        self.band = self.bands(self.distance)
        self.cell_area = tile.cell_sides.real * tile.cell_sides.imag

    def polar(self, places: Points) -> tuple[Reals, Reals]:
        """The distance of places on the glass from the pivot, and their angle from parked."""
        return self.arm.polar(mapped(places, self._to_screen))

    def beside_blade(self, phase: float, distance: Reals, ahead: Reals) -> Points:
        """On the screen: places this far from the pivot, and this far beyond the blade."""
        turn = ahead / (np.maximum(distance, WAVE_WIDTH) * self.arm.angle)
        return self.arm.places(phase + turn, distance / self.arm.lengths[0])

    def within_reach(self, distance: Reals | Grid) -> Bools:
        return np.asarray((distance >= self._reach[0]) & (distance <= self._reach[1]))

    def bands(self, distance: Reals | Grid) -> Indices:
        return np.asarray(((distance - self.span[0]) / self.band_width).clip(0, BANDS - 1), np.intp)


# Kept, since working one out would be a hitch in the frame that starts a wipe.
_swept = functools.lru_cache(maxsize=48)(SweptCells)


def swept_cells(place: ArmPlace, glass: Glass) -> SweptCells:
    points = tuple(complex(point.real * glass.aspect, point.imag) for point in place.points)
    return _swept(points, place.inner, glass.affine, glass.tiles[place.pane])


def whole_glass(glass: Glass) -> SweptCells:
    """For an arm that moves with the glass, and makes all but half a turn over it from left to right."""
    tile = glass.tiles[0]
    pivot = tile.corner + complex(tile.extent.real / 2, tile.extent.imag * PIVOT_DEPTH)
    return _swept((pivot, pivot - LONG_ARM - 1j, pivot + LONG_ARM - 1j), 0.0, UNMOVED, tile)
