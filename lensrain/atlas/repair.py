"""What image editors and optimisers drop from an atlas, recovered from the pixels that they keep."""

import numpy as np
from numpy.typing import NDArray

SOLID = 128  # the alpha from which a pixel is inside the shape

_CLEAR = 8  # a palette leaves clear pixels a little alpha
_LEAST_FILL = 0.6  # of the cell; a baked shape fills more at every size
_OFF_CENTRE = 0.02  # of the cell
_LEAST_AGREEMENT = 0.5  # cosine between the rays at the rim and the way into the shape
_LARGEST_STEP = 24  # mean change of the offsets across the rim, in 8-bit levels, that is still no fringe


def looks_baked(cell: NDArray[np.uint8]) -> bool:
    """Whether a cell holds one centred shape that fills it, with rays that turn inward at its rim."""
    alpha = cell[..., 3].astype(np.float32)
    if max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) >= SOLID:
        return False
    places = (np.argwhere(alpha >= SOLID) + 0.5) / len(cell) - 0.5
    fill, off_centre = 2 * np.abs(places).max(), np.abs(places.mean(axis=0)).max()
    if fill < _LEAST_FILL or off_centre > _OFF_CENTRE + 1 / len(cell):
        return False
    inward = np.dstack([np.gradient(alpha, axis=axis) for axis in (1, 0)])[alpha >= SOLID]
    ray = cell[alpha >= SOLID, :2] - np.float32(127.5)
    lengths = np.linalg.norm(inward, axis=1) * np.linalg.norm(ray, axis=1)
    return bool((inward * ray).sum() > _LEAST_AGREEMENT * lengths.sum())


def with_colour_past_edge(cell: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The cell itself, or a mended copy if the colour under its clear pixels was wiped."""
    shown = cell[..., 3] > _CLEAR
    steps = [
        np.abs(np.diff(cell[..., :2].astype(np.int16), axis=axis))[np.diff(shown, axis=axis)]
        for axis in (0, 1)
    ]
    across_rim = np.concatenate(steps)
    if not across_rim.size or across_rim.mean() <= _LARGEST_STEP:
        return cell
    colour = continue_outward(cell[..., :3].astype(np.float64), shown)
    return np.dstack([np.rint(colour).astype(np.uint8), cell[..., 3]])


def continue_outward(values: NDArray[np.float64], known: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Fill (height, width, channels) outside `known`, ring by ring, with the mean of filled neighbours."""
    height, width = known.shape
    padded = np.pad(values * known[..., None], ((1, 1), (1, 1), (0, 0)))
    flat = padded.reshape(-1, values.shape[2])
    filled, waiting = np.pad(known, 1).ravel(), np.pad(~known, 1).ravel()  # The padding is neither.
    around = (np.arange(-1, 2)[:, None] * (width + 2) + np.arange(-1, 2)).ravel()
    reached = (np.flatnonzero(filled)[:, None] + around).ravel()
    while (ring := np.unique(reached[waiting[reached]])).size:
        neighbours = ring[:, None] + around
        flat[ring] = flat[neighbours].sum(axis=1) / filled[neighbours].sum(axis=1, keepdims=True)
        filled[ring], waiting[ring] = True, False
        reached = neighbours.ravel()
    return padded[1 : height + 1, 1 : width + 1]
