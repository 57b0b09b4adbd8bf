"""From a flat outline to triangles, by clipping ears."""

import numpy as np

from ..water.arrays import Indices, Points, Reals
from .unwrap import best_plane

MAX_POINTS = 1024
MAX_WARP = 0.1  # How far from its plane an outline may stray, over its size.


def triangulate(vertices: Reals) -> Indices:
    if len(vertices) > MAX_POINTS:
        raise ValueError(f"vertices: an outline may have {MAX_POINTS:,} points, not {len(vertices):,}")
    flat, warp = best_plane(vertices)
    if warp > MAX_WARP:
        raise ValueError(
            "vertices with no triangles must be a flat outline: give triangles for a curved pane"
        )
    kept = np.flatnonzero(np.abs(flat - np.roll(flat, -1)) > 1e-9 * np.abs(flat).max())
    ring = flat[kept]
    if _crosses_itself(ring):
        raise ValueError("vertices must go round the outline in order, and this outline crosses itself")
    left = (kept if _side(0j, ring, np.roll(ring, -1)).sum() > 0 else kept[::-1]).tolist()

    triangles, nth, misses = [], 0, 0
    while misses < len(left) >= 3:
        ear = [left[(nth + step) % len(left)] for step in (-1, 0, 1)]
        if _is_ear(flat[ear], flat[left]):
            triangles.append(ear)
            left.remove(ear[1])
            misses = 0
        else:
            misses += 1
        nth = (nth + 1) % len(left)
    return np.array(triangles, np.intp).reshape(-1, 3)


def _side(start: Points | complex, end: Points, point: Points) -> Reals:
    return np.asarray((np.conj(end - start) * (point - start)).imag)


def _is_ear(ear: Points, points: Points) -> bool:
    others = points[(points != ear[:, None]).all(axis=0)]
    inside = (_side(ear[:, None], np.roll(ear, -1)[:, None], others) >= 0).all(axis=0)
    return bool(_side(ear[0], ear[1], ear[2]) > 0 and not inside.any())


def _crosses_itself(ring: Points) -> bool:
    start, end = ring[:, None], np.roll(ring, -1)[:, None]
    least = (1e-10 * np.abs(ring).max(initial=0) ** 2) ** 2  # Rounding must not part points on one line.
    straddles = _side(start, end, start.T) * _side(start, end, end.T) < -least
    return bool((straddles & straddles.T).any())
