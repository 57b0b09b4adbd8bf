"""Which points of a lattice each sprite covers.

A plane is three rows, a, b and c, with a column for each sprite. Its value at column x and row y of the
lattice is a x + b y + c.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...water.arrays import Indices
from ..cells import Floats
from .lattice import Lattice, columns_and_rows
from .sprites import SpriteTable

_ONE = np.array([[0], [0], [1]], np.float32)  # The plane that is 1 everywhere.
_FAR = np.float32(1e9)


class Points(NamedTuple):
    """Those that the quads cover, quad after quad."""

    point: NDArray[np.int32]  # In the lattice, row after row.
    across: Floats  # The values of their quad's two planes.
    along: Floats
    counts: Indices  # How many each quad has.


class Quads(NamedTuple):
    across: Floats  # A plane that is -1 and 1 at the sides, half way along.
    along: Floats  # One that is -1 and 1 at the middle of each end.
    edges: Floats  # Four that are positive inside, as [a, b or c][edge][sprite].
    rows: Floats  # The first that it may cover, and the one after the last.

    @classmethod
    def of(cls, sprite: SpriteTable, lattice: Lattice) -> Self:
        left, top = lattice.origin
        x, y = (sprite.x - left) / lattice.step, (sprite.y - top) / lattice.step
        half_width = sprite.half_width / lattice.step
        half_length = np.maximum(sprite.half_length / lattice.step, 1e-3)
        ahead_x, ahead_y = sprite.heading_x, sprite.heading_y
        across = np.array([ahead_y, -ahead_x, y * ahead_x - x * ahead_y]) / half_width
        along = np.array([ahead_x, ahead_y, -x * ahead_x - y * ahead_y]) / half_length

        width, mitre = _ONE + sprite.taper * along, across * (half_width / half_length)
        tail, head = _ONE + along - sprite.tail_mitre * mitre, _ONE - along + sprite.head_mitre * mitre
        edges = np.stack([width + across, width - across, tail, head], axis=1)

        widest = half_width * (1 + abs(sprite.taper))
        longest = half_length + widest * np.maximum(abs(sprite.tail_mitre), abs(sprite.head_mitre))
        reach = abs(ahead_y) * longest + abs(ahead_x) * widest
        return cls(across, along, edges, np.ceil(np.array([y - reach, y + reach])))

    def only(self, sprites: Indices) -> "Quads":
        return Quads(*(field.take(sprites, axis=-1) for field in self))

    def points(self, width: int, top: int, bottom: int) -> Points:
        """Those from row `top` up to `bottom`. Every quad must reach into those rows."""
        first_row, end_row = np.maximum(self.rows[0], top), np.minimum(self.rows[1], bottom)
        heights = (end_row - first_row).astype(np.intp)
        row = _counting_from(first_row, heights)

        # Each edge bounds a row on the left or on the right, where its plane is 0.
        a, b, c = self.edges
        a = np.copysign(np.maximum(abs(a), 1e-6), a)
        slope, start, side = np.array([-b / a, -c / a, np.sign(a) * _FAR]).repeat(heights, axis=-1)
        crossing = slope * row + start
        left = np.ceil(np.minimum(crossing, side).max(axis=0, initial=0))
        right = np.ceil(np.maximum(crossing, side).min(axis=0, initial=width))
        lengths = np.maximum(right - left, 0).astype(np.intp)
        counts = np.add.reduceat(lengths, heights.cumsum() - heights)
        point = _counting_from(row.astype(np.int32) * width + left.astype(np.int32), lengths)
        column, row = columns_and_rows(point, width)
        across, along = (
            a.repeat(counts) * column + b.repeat(counts) * row + c.repeat(counts)
            for a, b, c in (self.across, self.along)
        )
        return Points(point, across, along, counts)


def _counting_from(firsts: NDArray[Any], lengths: Indices) -> NDArray[Any]:
    """Runs of these lengths, laid end to end, that each count up from their own first value."""
    ends = lengths.cumsum()
    shift = firsts - (ends - lengths).astype(firsts.dtype)
    return np.asarray(np.arange(ends[-1], dtype=firsts.dtype) + shift.repeat(lengths))
