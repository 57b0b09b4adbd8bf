"""Operations on square-pixel grids of numbers, which the stages of the bake share."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]

EDGE = 0.5  # the coverage at a shape's outline


def blur(field: Field, sigma: float) -> Field:
    """A Gaussian blur; the border continues outward."""
    reach = math.ceil(3 * sigma)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    for _ in range(2):
        padded, blurred = np.pad(field, ((reach, reach), (0, 0)), "edge"), np.zeros(field.shape)
        for start, weight in enumerate(weights / weights.sum()):
            blurred += weight * padded[start : start + len(field)]
        field = blurred.T
    return field


def resample(
    field: Field, size: tuple[int, int], box: tuple[float, float, float, float] | None = None
) -> Field:
    """The field, or its part from (left, top) to (right, bottom), at this width and height."""
    picture = Image.fromarray(field.astype(np.float32))
    return np.asarray(picture.resize(size, Image.Resampling.BICUBIC, box), np.float64)


def shrink(field: Field, factor: int) -> Field:
    """The mean of each factor x factor block."""
    blocks = field.reshape(len(field) // factor, factor, -1, factor, *field.shape[2:])
    return np.asarray(blocks.mean(axis=(1, 3)))


def sharpen(level: Field) -> Field:
    """The share of each pixel that lies inside the outline of a smooth field."""
    steepness = np.hypot(*np.gradient(level))
    return np.asarray(np.clip(EDGE + (level - EDGE) / np.maximum(steepness, 1e-9), 0, 1))


def label(inside: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Number the separate blobs from 1; 0 is outside."""
    starts = inside & ~np.pad(inside, ((0, 0), (1, 0)))[:, :-1]
    run = np.cumsum(starts).reshape(inside.shape) * inside
    touching = inside[:-1] & inside[1:] & (starts[:-1] | starts[1:])
    above, below = run[:-1][touching], run[1:][touching]
    root = np.arange(run.max() + 1)
    while (root[above] != root[below]).any():
        a, b = root[above], root[below]
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while (root != root[root]).any():
            root = root[root]
    return np.asarray(np.unique(root, return_inverse=True)[1][run])
