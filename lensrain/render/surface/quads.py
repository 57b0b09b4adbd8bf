"""Which points of a lattice each sprite covers.

A plane is three numbers, a, b and c. Its value at column x and row y of the lattice is a x + b y + c.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...water.arrays import Indices
from ..defocus.cells import Floats
from .lattice import Lattice
from .sprites import SpriteTable

_FAR = np.float32(1e9)


class Points(NamedTuple):
    """Those that the quads cover, quad after quad."""

    point: NDArray[np.int32]  # In the lattice, row after row.
    at: Floats  # Rows of across and along, which run from -1 to 1 over a quad.
    counts: Indices  # How many each quad has.


class Quads(NamedTuple):
    planes: Floats  # As [a, b or c][across or along][sprite]. Across is -1 and 1 half way along the sides.
    edges: Floats  # As [slope, start or side][edge][sprite]. It crosses row y at column slope y + start.
    rows: Floats  # The first that it may cover, and the one after the last.

    @classmethod
    def of(cls, sprite: SpriteTable, lattice: Lattice) -> Self:
        (left, top), step = lattice.origin, lattice.step
        x, y, ahead_x, ahead_y = sprite.x - left, sprite.y - top, sprite.heading_x, sprite.heading_y
        half_width, half_length = sprite.half_width, np.maximum(sprite.half_length, 1e-3 * step)
        planes = np.empty((3, 2, len(x)), np.float32)
        planes[:2] = np.array([[ahead_y, ahead_x], [-ahead_x, ahead_y]]) / np.array([half_width, half_length])
        planes[2] = -(planes[0] * x + planes[1] * y)
        planes[:2] *= step

        # The planes of its sides, its tail and its head, each of which is -1 on that edge and more inside.
        across, along = planes[:, 0], planes[:, 1]
        taper, mitre = sprite.taper * along, across * (half_width / half_length)
        tail, head = along - sprite.tail_mitre * mitre, sprite.head_mitre * mitre - along
        a, b, c = np.array([taper + across, taper - across, tail, head]).swapaxes(0, 1)
        inverse = -1 / np.copysign(np.maximum(abs(a), 1e-6), a)
        edges = np.array([b * inverse, (c + 1) * inverse, np.copysign(_FAR, a)])

        widest = half_width * (1 + abs(sprite.taper))
        longest = half_length + widest * np.maximum(abs(sprite.tail_mitre), abs(sprite.head_mitre))
        reach = abs(ahead_y) * longest + abs(ahead_x) * widest
        return cls(planes, edges, np.ceil(np.array([y - reach, y + reach]) / step))

    def points(self, width: int, top: int, bottom: int) -> Points:
        """Those from row `top` up to `bottom`."""
        first_row, end_row = self.rows.clip(top, bottom)
        heights = (end_row - first_row).astype(np.intp)
        row = _counting_from(first_row, heights)

        # Each edge bounds a row on the left or on the right.
        crossing, start, side = self.edges.repeat(heights, axis=-1)
        crossing *= row
        crossing += start
        left = np.ceil(np.minimum(crossing, side).max(axis=0, initial=0))
        right = np.ceil(np.maximum(crossing, side).min(axis=0, initial=width))
        lengths = (right - left).clip(0, width).astype(np.intp)
        point = _counting_from((row * width + left).astype(np.int32), lengths)
        counts = counts_within(np.concatenate([[0], lengths.cumsum()]).take(heights.cumsum()))

        row = point // width
        at = self.planes[0].repeat(counts, axis=1) * (point - row * width).astype(np.float32)
        at += self.planes[1].repeat(counts, axis=1) * row.astype(np.float32)
        at += self.planes[2].repeat(counts, axis=1)
        return Points(point, at, counts)


def counts_within(ends: Indices) -> Indices:
    """The lengths of runs that lie end to end from 0."""
    counts = ends.copy()
    counts[1:] -= ends[:-1]
    return counts


def _counting_from(firsts: NDArray[Any], lengths: Indices) -> NDArray[Any]:
    """Runs of these lengths, laid end to end, that each count up from their own first value."""
    runs = (firsts - (lengths.cumsum() - lengths).astype(firsts.dtype)).repeat(lengths)
    runs += np.arange(len(runs), dtype=firsts.dtype)
    return np.asarray(runs)
