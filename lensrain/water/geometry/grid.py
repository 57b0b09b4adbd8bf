"""The grid of cells over the glass, on which mist, film and wet tracks are kept."""

import functools

import numpy as np

from ..arrays import Grid

GRID = (256, 144)  # Cells across and down the glass's bounding box.


def zeros() -> Grid:
    return np.zeros(GRID[::-1], np.float32)


@functools.cache
def noise(wavelength: float) -> Grid:
    """Smooth noise that tiles, with a standard deviation of 1 and waves about this many cells long."""
    white = np.random.default_rng(round(100 * wavelength)).normal(size=GRID[::-1])
    frequency = np.hypot(np.fft.rfftfreq(GRID[0]), np.fft.fftfreq(GRID[1])[:, None]) * wavelength
    smooth = np.fft.irfft2(np.fft.rfft2(white) * frequency * np.exp(-frequency * frequency))
    return np.asarray(smooth / smooth.std(), np.float32)


def softened(grid: Grid) -> Grid:
    """A copy, blurred by a 3x3 binomial filter."""
    # Along the flattened grid, which is several times quicker, and then mended where rows meet.
    across = _binomial(grid.ravel(), 1).reshape(grid.shape)
    across[:, 0], across[:, -1] = grid[:, 0], grid[:, -1]
    return _binomial(across.ravel(), grid.shape[1]).reshape(grid.shape)


def _binomial(values: Grid, stride: int) -> Grid:
    pairs, soft = values[:-stride] + values[stride:], values.copy()
    middle = np.add(pairs[:-stride], pairs[stride:], out=soft[stride:-stride])
    middle *= 0.25
    return soft
