"""Water is worked out at every nth pixel across and down, and pygame fills the gaps."""

from typing import NamedTuple

import numpy as np

from ...water.arrays import Indices
from ..cells import Floats


class Lattice(NamedTuple):
    frame: tuple[int, int]
    spacing: int

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows. The last of each lies at or past the frame's edge."""
        width, height = (-(-(side - 1) // self.spacing) + 1 for side in self.frame)
        return width, height

    def place(self, column: Indices | Floats, row: Indices | Floats) -> Floats:
        """Rows of x and y, in frame heights from the frame's centre."""
        pixels = np.array([column, row], np.float32) * self.spacing
        return np.asarray((pixels + (0.5 - np.array(self.frame, np.float32)[:, None] / 2)) / self.frame[1])


class Samples(NamedTuple):
    """The water at some points of a lattice."""

    column: Indices
    row: Indices
    light: Floats  # Linear, in rows of red, green and blue.
    alpha: Floats


def bilinear(texels: Floats, first: Indices | int, size: Indices, x: Floats, y: Floats) -> Floats:
    """Filter a picture that starts at column `first` of `texels`, which has a row for each channel.

    `size` is its width and height. It is clamped to its edge, and x and y are in texels.
    """
    width, height = size
    x, y = (
        np.minimum(np.maximum(at - 0.5, 0), side - 1, dtype=np.float32)
        for at, side in ((x, width), (y, height))
    )
    column, row = x.astype(np.intp), y.astype(np.intp)
    right, lower = x - np.floor(x), y - np.floor(y)
    at = first + row * width + column
    a, b, c, d = (texels.take(at + step, axis=1, mode="clip") for step in (0, 1, width, width + 1))
    top = a + np.subtract(b, a, dtype=np.float32) * right
    return np.asarray(top + (c + np.subtract(d, c, dtype=np.float32) * right - top) * lower)
