"""The surface that tension gives a drop with a given outline.

Its mean curvature is constant, so the xy part of its unit normal has constant divergence. Solve
laplacian(u) = -1 inside the outline with u = 0 on it; the normal's xy is then -k grad(u). The mean of
|grad(u)| along the outline is area / perimeter, which fixes k for a contact angle. Exact for a circle.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lensrain.atlas.repair import continue_outward

from . import fields
from .fields import EDGE, Field

_NEIGHBOURS = ((1, 1), (1, -1), (0, 1), (0, -1))  # (axis, step): right, left, below, above
_LEVEL_BLUR = 0.7  # pixels; makes coverage near enough linear across the outline
_NORMAL_BLUR = 1.5  # pixels; keeps a ragged edge from adding to the perimeter
_STREAK_BLUR = 1.0  # pixels; continuing outward would draw each small error at the rim into a streak
_NEAREST = 0.02  # pixels; an outline closer to a pixel's centre would make the system stiff
_TOLERANCE = 1e-5  # of the first residual


def normals(coverage: Field, contact_angle_deg: float) -> Field:
    """The xy part of the water's unit normal, (size, size, 2), continued past the outline."""
    inside, _, downhill, k = _solution(coverage)
    k = math.sin(math.radians(contact_angle_deg)) * k
    normal = continue_outward(downhill * k[..., None], inside)
    return np.dstack([fields.blur(normal[..., i], _STREAK_BLUR) for i in (0, 1)])


def mean_height(coverage: Field, contact_angle_deg: float) -> float:
    """Of the water, over the root of its area. A flat drop's height is k u; a steep one's is a sphere's."""
    inside, u, _, k = _solution(coverage)
    half = math.tan(math.radians(contact_angle_deg) / 2)
    return float((k * u)[inside].mean() * 2 / 3 * half * (3 + half**2) / math.sqrt(inside.sum()))


def _solution(coverage: Field) -> tuple[NDArray[np.bool_], Field, Field, Field]:
    """Where the water is, u, -grad(u), and k for a contact angle whose sine is 1."""
    level = fields.blur(coverage, _LEVEL_BLUR)
    inside = level > EDGE
    if not inside.any():
        raise ValueError("the shape is too thin to hold water; paint it thicker, or add --fill")
    # The outline runs between pixels. Using the true distance to it keeps steps out of the rim.
    cuts = [inside & ~_beside(inside, *way) for way in _NEIGHBOURS]
    gaps = [_gap(level, cut, way) for cut, way in zip(cuts, _NEIGHBOURS, strict=True)]
    u = _solve(inside, np.sum([1 / gap for gap in gaps], axis=0))
    right, left, below, above = (_beside(u, *way) for way in _NEIGHBOURS)
    downhill = np.dstack([(left - right) / (gaps[0] + gaps[1]), (above - below) / (gaps[2] + gaps[3])])
    return inside, u, downhill, _perimeter_over_area(coverage, inside, cuts)


def _beside(grid: NDArray[Any], axis: int, step: int) -> NDArray[Any]:
    """Each pixel's neighbour. The cell's margin is clear, so wrapping round does no harm."""
    return np.roll(grid, -step, axis)


def _gap(level: Field, cut: NDArray[np.bool_], way: tuple[int, int]) -> Field:
    """The distance in pixels to the neighbour, or to the outline if that comes first."""
    gap = np.ones(level.shape)
    gap[cut] = (level[cut] - EDGE) / (level - _beside(level, *way))[cut]
    return np.maximum(gap, _NEAREST)


def _solve(inside: NDArray[np.bool_], diagonal: Field) -> Field:
    """Conjugate gradients, scaled by the diagonal."""
    u, residual = np.zeros(inside.shape), inside.astype(np.float64)
    direction = residual / diagonal
    error = (residual * direction).sum()
    enough = error * _TOLERANCE**2
    while error > enough:
        change = diagonal * direction
        change[1:-1, 1:-1] -= (
            direction[:-2, 1:-1] + direction[2:, 1:-1] + direction[1:-1, :-2] + direction[1:-1, 2:]
        )
        change *= inside
        step = error / (direction * change).sum()
        u += step * direction
        residual -= step * change
        scaled = residual / diagonal
        previous, error = error, (residual * scaled).sum()
        direction = scaled + error / previous * direction
    return u


def _perimeter_over_area(coverage: Field, inside: NDArray[np.bool_], cuts: list[NDArray[np.bool_]]) -> Field:
    """For each pixel, that of its own blob: every blob meets the glass at the contact angle."""
    slopes = np.abs(np.gradient(fields.blur(coverage, _NORMAL_BLUR)))
    facing = slopes / np.maximum(np.hypot(*slopes), 1e-9)
    # An outline of length ds cuts |n_x| ds links along x, so weighting each by |n_x| sums to the length.
    length = np.sum([cut * facing[axis] for cut, (axis, _) in zip(cuts, _NEIGHBOURS, strict=True)], axis=0)
    blob = fields.label(inside)
    return np.asarray((np.bincount(blob.ravel(), length.ravel()) / np.bincount(blob.ravel()))[blob])
