"""Rectangles that cover part of the frame without overlapping, so that a pass can skip the rest.

Each row of an array of them is a left, top, right and bottom, in screen positions.
"""

import numpy as np
from numpy.typing import NDArray

from ..water.glass import Glass
from .cells import Floats
from .sprites import Sprites

TILES = (80, 45)
BANDS = 12  # A windscreen is covered by this many rectangles.


def around(table: Sprites, aspect: float) -> Floats:
    """Runs of the tiles that these sprites may touch."""
    tiles, frame = np.array(TILES)[:, None], np.array([[aspect], [1]])
    centre, reach = np.array([table.x, table.y]), table.reach()
    low, high = (((side / frame + 0.5) * tiles).clip(0, tiles) for side in (centre - reach, centre + reach))
    (left, top), (right, bottom) = low.astype(np.intp), np.ceil(high).astype(np.intp)
    # Summing these marks along both axes counts the boxes over each tile.
    marks = np.zeros((TILES[1] + 1, TILES[0] + 2), np.int32)
    np.add.at(
        marks, ([top, bottom, top, bottom], np.array([left, right, right, left]) + 1), [[1], [1], [-1], [-1]]
    )
    return _runs(marks.cumsum(axis=0).cumsum(axis=1) > 0)


def of_glass(glass: Glass) -> Floats:
    if not glass.outline:
        return np.array([(0, 0, 1, 1)], np.float32)
    wet = glass.mask.reshape(BANDS, -1, glass.mask.shape[1]).max(axis=1) > 0
    band = wet.any(axis=1).nonzero()[0]
    left, right = ((side[band].argmax(axis=1) - 1) / wet.shape[1] for side in (wet, wet[:, ::-1]))
    return np.array([left, band / BANDS, 1 - right, (band + 1) / BANDS], np.float32).T.clip(0, 1)


def quads(rectangles: Floats) -> Floats:
    """Vertices for fullscreen.vert."""
    corners = rectangles[:, [[0, 1], [2, 1], [0, 3], [2, 3]]]
    corners[..., 1] = 1 - corners[..., 1]
    return corners


def _runs(wet: NDArray[np.bool_]) -> Floats:
    """`wet` has an empty column on each side."""
    row, column = (wet[:, 1:] != wet[:, :-1]).nonzero()
    return np.asarray(
        np.array([column[::2], row[::2], column[1::2], row[::2] + 1]).T / (TILES * 2), np.float32
    )
