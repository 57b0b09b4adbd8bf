"""Enlarging the water, which has a pixel for each point of a lattice, and blending it over the frame.

A cell is the square between four points. The two ways give the same picture, and differ in cost.
"""

import math

import numpy as np
import pygame

from ...water.arrays import Bools, Indices
from . import pixels
from .pixels import Words

STRIP_PIXELS = 300_000  # A strip of about this many fits the processor's cache.
STRIP_WIDTH = 32_000  # smoothscale overflows, and crashes, on a wider one.
# It is quicker to gather the wet cells up to this share of them: at a spacing of 2, and at a wider one.
SPARSE = (0.11, 0.2)
_RUNS = {1: np.uint32, 2: np.uint64, 4: np.complex128}  # numpy moves these far faster than plain bytes.


def lay_over(canvas: pygame.Surface, layer: Words, spacing: int, *, blocky: bool) -> None:
    """`blocky` lets it draw a wet frame in blocks of two pixels, which saves a third of the time."""
    wet, width = layer.ravel() >= pixels.LEAST_ALPHA, layer.shape[1]
    wet = wet[:-width] | wet[width:]
    wet[:-1] |= wet[1:].copy()
    wet[width - 1 :: width] = False  # A cell goes by its top left corner, so the last column has none.
    if np.count_nonzero(wet) > SPARSE[spacing > 2] * len(wet):
        _lay_strips(canvas, layer, spacing, 2 if blocky and spacing > 2 else 1)
        return
    is_corner = wet.copy()
    is_corner[1:] |= wet[:-1]
    corners, batch = is_corner.nonzero()[0], STRIP_WIDTH // spacing
    for first in range(0, len(corners) - 1, batch):
        some = corners[first : first + batch + 1]
        _lay_cells(canvas, layer, spacing, some, wet.take(some[:-1]))


def _lay_strips(canvas: pygame.Surface, layer: Words, spacing: int, block: int) -> None:
    rows = max(STRIP_PIXELS // (layer.shape[1] * spacing * spacing), 1)
    for top in range(0, len(layer) - 1, rows):
        strip = layer[top : top + rows + 1]  # Its last row is the next strip's first.
        (wet,) = (strip.max(axis=0) >= pixels.LEAST_ALPHA).nonzero()
        if len(wet):
            left, right = max(wet[0] - 1, 0), wet[-1] + 2
            water = pixels.surface_on(pixels.enlarged(strip[:, left:right], spacing // block))
            if block > 1:
                water = pygame.transform.scale_by(water, block)
            canvas.blit(water, (left * spacing, top * spacing))


def _lay_cells(canvas: pygame.Surface, layer: Words, spacing: int, corners: Indices, wet: Bools) -> None:
    """Side by side in one strip, so that one call enlarges them all and one blends them.

    `corners` are the points along their tops, and `wet` tells which of the gaps between those are cells.
    """
    (width, height), pitch = canvas.get_size(), canvas.get_pitch() // 4
    run = math.gcd(spacing, width, pitch, 4)  # Pixels are moved this many at a time.
    strip = pixels.enlarged(layer.take(corners + np.array([[0], [layer.shape[1]]])), spacing)
    (cells,) = wet.nonzero()
    water = strip.view(f"V{4 * spacing}").take(cells, axis=1, mode="wrap").view(np.uint32)

    # Where a cell hangs over the frame's edge, the last row or run is taken again.
    cells = corners.take(cells).astype(np.int32)
    row = cells // layer.shape[1]
    runs, steps = spacing // run, np.arange(spacing, dtype=np.int32)[:, None]
    x = ((cells - row * layer.shape[1]) * runs + steps[:runs]).clip(0, width // run - 1)
    y = (row * spacing + steps).clip(0, height - 1) * (pitch // run)
    places = ((y.repeat(runs, axis=1) if runs > 1 else y) + x.T.ravel()).astype(np.intp).ravel()
    memory = pixels.flat(canvas).view(_RUNS[run])
    under = memory.take(places, mode="wrap")
    blended = pixels.surface_on(under.view(np.uint32).reshape(water.shape))
    blended.set_alpha(255 if canvas.get_masks()[3] else None)
    blended.blit(pixels.surface_on(water), (0, 0))
    memory[places] = under
