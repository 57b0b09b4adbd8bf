"""Enlarging the water, which has a pixel for each point of a lattice, and blending it over the frame.

A cell is the square between four points. A wet frame is enlarged whole, in strips. In a dry one only the wet
cells are. The two ways give the same picture, and differ in cost.
"""

import math
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from ...water.arrays import Indices
from . import pixels
from .pixels import Words

STRIP_PIXELS = 300_000  # A strip of about this many fits the processor's cache.
STRIP_WIDTH = 32_000  # Of cells side by side, in pixels. It bounds the memory used.
# It is quicker to gather the wet cells up to this share of them: at a spacing of 2, and at a wider one.
SPARSE = (0.2, 0.3)
_RUNS = {1: np.uint32, 2: np.uint64, 4: np.complex128}  # numpy moves these far faster than plain bytes.


def lay_over(canvas: pygame.Surface, layer: Words, spacing: int, *, blocky: bool) -> None:
    """`blocky` lets it draw a wet frame in blocks of two pixels, which saves a third of the time."""
    wet, width = layer.ravel() >= pixels.LEAST_ALPHA, layer.shape[1]
    wet = wet[:-width] | wet[width:]
    wet[:-1] |= wet[1:].copy()
    wet[width - 1 :: width] = False  # A cell goes by its top left corner, so the last column has none.
    if np.count_nonzero(wet) > SPARSE[spacing > 2] * len(wet):
        _lay_strips(canvas, layer, spacing, blocky=blocky and spacing > 2)
        return
    (cells,), batch = wet.nonzero(), max(STRIP_WIDTH // spacing, 1)
    for first in range(0, len(cells), batch):
        some = cells[first : first + batch]
        _lay_cells(canvas, _water_in(some, layer, spacing), some, width)


def _lay_strips(canvas: pygame.Surface, layer: Words, spacing: int, *, blocky: bool) -> None:
    rows = max(STRIP_PIXELS // (layer.shape[1] * spacing * spacing), 1)
    for top in range(0, len(layer) - 1, rows):
        strip = layer[top : top + rows + 1]  # Its last row is the next strip's first.
        (wet,) = (strip.max(axis=0) >= pixels.LEAST_ALPHA).nonzero()
        if len(wet):
            left, right = max(wet[0] - 1, 0), wet[-1] + 2
            water = pixels.enlarged(strip[:, left:right], spacing // 2 if blocky else spacing)
            water = pixels.in_blocks(water) if blocky else water
            canvas.blit(pixels.surface_on(water), (left * spacing, top * spacing))


def _water_in(cells: Indices, layer: Words, spacing: int) -> Words:
    """A strip of their pixels, side by side."""
    corners, points = cells + np.array([[0], [layer.shape[1]]]), layer.ravel()
    left, right = points.take(corners, mode="wrap"), points[1:].take(corners, mode="wrap")
    return pixels.filled_in(left, right, spacing)


def _lay_cells(canvas: pygame.Surface, water: Words, cells: Indices, columns: int) -> None:
    """Gather the frame's pixels into a strip like `water`, blend the two in one call, and put them back."""
    (width, height), pitch, spacing = canvas.get_size(), canvas.get_pitch() // 4, len(water)
    run = math.gcd(spacing, width, pitch, 4)  # Pixels are moved this many at a time.
    runs, steps = spacing // run, np.arange(spacing, dtype=np.int32)[:, None]
    cell = cells.astype(np.int32)
    row = cell // columns

    # Where a cell hangs over the frame's edge, the last row or run is taken again.
    x = ((cell - row * columns) * runs + steps[:runs]).clip(0, width // run - 1)
    y = (row * spacing + steps).clip(0, height - 1) * (pitch // run)
    places = ((y.repeat(runs, axis=1) if runs > 1 else y) + x.T.ravel()).astype(np.intp).ravel()
    memory: NDArray[Any] = pixels.flat(canvas).view(_RUNS[run])
    under = memory.take(places, mode="wrap")
    blended = pixels.surface_on(under.view(np.uint32).reshape(water.shape))
    blended.set_alpha(255 if canvas.get_masks()[3] else None)
    blended.blit(pixels.surface_on(water), (0, 0))
    memory[places] = under
