"""From a mask of any size and place to a clean outline, centred in its cell."""

import math
from dataclasses import dataclass

import numpy as np

from . import fields
from .fields import EDGE, Field

_STAIR_BLUR = 0.9  # mask pixels; rounds the steps of a 1-bit edge
_LEAST_AREA = 4  # mask pixels; with fewer, the outline between them is anyone's guess
_MEASURED_AT = 96  # pixels; a smaller mask is enlarged toward this
_MARGIN = 1 / 32  # of the cell, left clear on each side
_LEAST_MARGIN = 2  # pixels
_BORDER = 4  # pixels of background put round a mask, which may touch its own border


@dataclass(frozen=True)
class Outline:
    """The outline is where `level` crosses EDGE. `centre` (x, y) and `reach` are in its pixels."""

    level: Field
    centre: tuple[float, float]
    reach: float
    zoom: int  # its pixels in one of the mask's

    @staticmethod
    def of(mask: Field) -> "Outline":
        level = fields.blur(np.pad(mask, _BORDER), _STAIR_BLUR)
        if np.count_nonzero(level > EDGE) < _LEAST_AREA:
            raise ValueError(
                "the shape is too small or too thin to hold water; paint it larger, or add --fill"
            )
        # Measured between its own few pixels, a tiny shape would outgrow its cell once drawn as a curve.
        if (zoom := max(_MEASURED_AT // max(level.shape), 1)) > 1:
            level = fields.resample(level, (zoom * level.shape[1], zoom * level.shape[0]))
        coverage = fields.sharpen(level)
        x, y = (
            np.average(np.arange(coverage.shape[1 - axis]) + 0.5, weights=coverage.sum(axis))
            for axis in (0, 1)
        )
        reach = max(_reach(level.max(axis=0), x), _reach(level.max(axis=1), y))
        return Outline(level, (x, y), reach, zoom)

    def coverage(self, size: int, resolution: int) -> Field:
        """The shape's coverage in a cell of `size` pixels, sampled at `resolution`."""
        fine = math.ceil(2 * self._half_cell(size) / resolution)
        return fields.shrink(fields.sharpen(self._in_cell(self.level, 1, size, resolution * fine)), fine)

    def sample(self, field: Field, size: int, resolution: int) -> Field:
        """A field of the mask's size, placed in the cell as the shape is."""
        return self._in_cell(np.pad(field, _BORDER), self.zoom, size, resolution)

    def _half_cell(self, size: int) -> float:
        return self.reach / (1 - 2 * max(_MARGIN, _LEAST_MARGIN / size))

    def _in_cell(self, field: Field, zoom: int, size: int, resolution: int) -> Field:
        half, x, y = (length / zoom for length in (self._half_cell(size), *self.centre))
        height, width = field.shape
        pad = max(0, math.ceil(half - min(x, y, width - x, height - y))) + 1
        box = (x + pad - half, y + pad - half, x + pad + half, y + pad + half)
        return fields.resample(np.pad(field, pad), (resolution, resolution), box)


def _reach(profile: Field, centre: float) -> float:
    """How far from `centre` the outermost crossing of EDGE lies, to a fraction of a pixel."""
    first, last = np.flatnonzero(profile > EDGE)[[0, -1]]
    low = first + 0.5 - (profile[first] - EDGE) / (profile[first] - profile[first - 1])
    high = last + 0.5 + (profile[last] - EDGE) / (profile[last] - profile[last + 1])
    return float(max(centre - low, high - centre))
