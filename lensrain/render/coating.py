"""The mist and the film as one picture, on the grid over the glass, for either renderer.

R     the root of the mist's opacity, which leaves a faint veil enough levels
G     the film's depth, with its edge at FILM_OUTLINE
B, A  the slope of its surface, toward the right and downward, with 128 for none
"""

import numpy as np
from numpy.typing import NDArray

from ..water import grid
from ..water.film import TEARING_DEPTH
from ..water.simulation import Water
from .constants import FILM_OUTLINE
from .optics import with_pixel

RIPPLE_DEPTH = 0.3  # The ripples' height on a deep film.
RIPPLED_EDGE = 0.035  # How much they move its edge, as a depth.
SLOPE_PER_DEPTH = 0.9  # For a rise of 1 over two cells.
EDGE_SLOPE = 9.0  # How fast the stored depth usually rises at the film's edge, a frame height.


def state(water: Water) -> object:
    """Differs whenever the picture may."""
    return water.mist, water.mist.changes, water.film, water.film.changes


def picture(water: Water) -> NDArray[np.uint8]:
    film, red = water.film, np.zeros(grid.GRID[::-1], "<u4")
    if water.mist.visible:
        mist = grid.softened(water.mist.opacity)
        np.sqrt(mist, out=mist)
        mist *= 255.99
        red = mist.astype("<i4").view("<u4")
    texels = red.view(np.uint8).reshape(*red.shape, 4)
    if film.depth is not None and film.ripples is not None:
        depth = grid.softened(film.depth if film.wave is None else film.depth + film.wave)
        ripples = film.ripples * np.minimum(depth, 1)
        texels[..., 1] = ((depth + RIPPLED_EDGE * ripples) * (255 * FILM_OUTLINE / TEARING_DEPTH)).clip(
            0, 255
        )
        height = (depth + RIPPLE_DEPTH * ripples) * (127 * SLOPE_PER_DEPTH)
        texels[..., 2:] = 128
        texels[:, 1:-1, 2] = (height[:, 2:] - height[:, :-2] + 128.5).clip(1, 255)
        texels[1:-1, :, 3] = (height[2:] - height[:-2] + 128.5).clip(1, 255)
    return texels


def film_edge(blur: float, rows: int) -> float:
    """The stored depth over which the film's edge is blurred."""
    return 2 * with_pixel(blur, rows) * EDGE_SLOPE
