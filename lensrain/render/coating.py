"""The mist and the film as one picture, on the grid over the glass, for either renderer.

R     the root of the mist's opacity, which leaves a faint veil enough levels
G     the film's depth, with its edge at FILM_OUTLINE
B, A  the slope of its surface, toward the right and downward, with 128 for none
"""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..water.coating.film import TEARING_DEPTH
from ..water.coating.mist import Mist
from ..water.geometry import grid
from ..water.simulation import Water
from .constants import FILM_OUTLINE
from .optics import with_pixel

RIPPLE_DEPTH = 0.3  # The ripples' height on a deep film.
RIPPLED_EDGE = 0.035  # How much they move its edge, as a depth.
SLOPE_PER_DEPTH = 0.9  # For a rise of 1 over two cells.
EDGE_SLOPE = 9.0  # How fast the stored depth usually rises at the film's edge, a frame height.


def state(water: Water) -> object:
    """Differs whenever the picture may."""
    return (
        water.mist,
        water.mist.changes,
        water.film,
        water.film.changes,
        water.film.visible and water.progress,
    )


def picture(water: Water, mist_strength: float) -> NDArray[np.uint8]:
    """Channels are put together as 32-bit words, which is far quicker than writing every fourth byte."""
    film, width = water.film, grid.GRID[0]
    words = _mist_words(water.mist, water.mist.changes, mist_strength).copy()
    if film.visible:
        depth, ripples = film.between_steps(water.progress)
        depth = grid.softened(depth if film.wave is None else depth + film.wave).ravel()
        ripples = ripples.ravel() * np.minimum(depth, 1)
        words |= _level((depth + RIPPLED_EDGE * ripples) * (255 * FILM_OUTLINE / TEARING_DEPTH), 0) << 8
        height = (depth + RIPPLE_DEPTH * ripples) * (127 * SLOPE_PER_DEPTH)
        right, down = np.zeros((2, len(height)), np.float32)
        np.subtract(height[2:], height[:-2], out=right[1:-1])
        np.subtract(height[2 * width :], height[: -2 * width], out=down[width:-width])
        right[::width] = right[width - 1 :: width] = 0
        words |= _level(right + 128.5, 1) << 16 | _level(down + 128.5, 1) << 24
    return words.view(np.uint8).reshape(*grid.GRID[::-1], 4)


@functools.lru_cache(maxsize=4)
def _mist_words(mist: Mist, _changes: int, strength: float) -> NDArray[np.int32]:
    """They are kept, since a film changes on every frame and the mist under it on few."""
    if not (mist.visible and strength):
        return np.zeros(grid.GRID[0] * grid.GRID[1], "<i4")
    root = np.sqrt(grid.softened(mist.opacity).ravel())
    return np.asarray(root * (255.99 * strength**0.5), "<i4")


def _level(values: NDArray[np.floating[Any]], least: int) -> NDArray[np.int32]:
    return np.clip(values, least, 255, out=values).astype(np.int32)


def film_edge(blur: float, rows: int) -> float:
    """The stored depth over which the film's edge is blurred."""
    return 2 * with_pixel(blur, rows) * EDGE_SLOPE
