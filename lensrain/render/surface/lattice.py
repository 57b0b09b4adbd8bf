"""The points at which water is worked out: every nth pixel across and down. The gaps are filled later."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...water.arrays import Bools
from ...water.geometry.glass import Glass
from ..defocus.cells import Floats
from . import pixels
from .pixels import Words


class Lattice(NamedTuple):
    """Its first point is the frame's first pixel, and its last lies just past the frame."""

    frame: tuple[int, int]
    spacing: int  # 1, or even, so that pixels can be moved in pairs.

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.frame
        return -(-width // self.spacing) + 1, -(-height // self.spacing) + 1

    @property
    def step(self) -> float:
        """From one point to the next, in frame heights."""
        return self.spacing / self.frame[1]

    @property
    def origin(self) -> tuple[float, float]:
        """The place of its first point, in frame heights from the frame's centre."""
        width, height = self.frame
        return (1 - width) / (2 * height), (1 - height) / (2 * height)

    def place(self, index: NDArray[np.int32]) -> Floats:
        """Rows of x and y for these points, which are counted row after row."""
        width, (left, top) = self.size[0], self.origin
        row = index // width
        place = np.array([index - row * width, row], np.float32)
        place *= self.step
        place += np.array([[left], [top]], np.float32)
        return place

    def axes(self) -> tuple[Floats, Floats]:
        """The x of each column, as a row, and the y of each row, as a column."""
        (width, height), (left, top) = self.size, self.origin
        columns, rows = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
        return np.asarray(columns * self.step + left), np.asarray(rows * self.step + top)

    def coarser(self, rows: float) -> "Lattice":
        """Every nth of its points, with at most this many rows."""
        return Lattice(self.frame, self.spacing * even_spacing(self.frame[1] / (self.spacing * rows)))

    def enlarged(self, picture: Words, coarser: "Lattice") -> Words:
        """From a pixel for each point of a coarser lattice to one for each of its own."""
        if coarser == self:
            return picture
        width, height = self.size
        picture = np.concatenate([picture, picture[:, -1:]], axis=1)
        picture = np.concatenate([picture, picture[-1:]])
        return pixels.enlarged(picture, coarser.spacing // self.spacing)[:height, :width].copy()


def even_spacing(least: float) -> int:
    return 1 if least <= 1 else 2 * math.ceil(least / 2)


@functools.lru_cache(maxsize=4)
def on_glass(glass: Glass, lattice: Lattice) -> Bools:
    """Which points may be wet. Enlarging spreads each point, and must not carry it off the glass."""
    inside = glass.mask > 0
    reach = lattice.spacing - 1
    for axis, points, frame in zip((1, 0), lattice.size, lattice.frame, strict=True):
        scale = inside.shape[axis] / frame
        pixel = np.arange(points) * lattice.spacing + 0.5
        taps = [((pixel + aside) * scale).astype(np.intp) for aside in {-reach, reach}]
        inside = np.logical_and.reduce([inside.take(tap, axis, mode="clip") for tap in taps])
    return inside
