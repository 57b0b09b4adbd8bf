"""Small tools for triangles. Vectors in 3D lie along the last axis; flat points are x + iy."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..water.arrays import Points, Reals

FARTHEST = 1e9  # From the vehicle's origin, for any point.
# In cells. A pane's middle lies between two, and without this each processor would round it its own way.
TIE_BREAK = 1e-5


def dot(one: Reals, other: Reals) -> Reals:
    """Not a matrix product, which would wake BLAS's threads."""
    return np.asarray(np.einsum("...i,...i->...", one, other))


def length(vectors: Reals) -> Reals:
    return np.sqrt(dot(vectors, vectors))


def principal_axes(points: Reals) -> Reals:
    """Rows, from the direction in which the points spread least to that in which they spread most."""
    centred = points - points.mean(axis=0)
    return np.asarray(np.linalg.eigh(np.einsum("ni,nj->ij", centred, centred))[1].T)


def area_vectors(corners: Reals) -> Reals:
    """Each triangle's normal, as long as its area."""
    return np.asarray(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2)


def signed_areas(flat: Points) -> Reals:
    return np.asarray(((flat[:, 1] - flat[:, 0]).conj() * (flat[:, 2] - flat[:, 0])).imag / 2)


def side_facing(corners: Reals, flat: Points, directions: Reals) -> float:
    """1 if flat x cross y points along these directions on the whole, -1 if against them, and 0 if across."""
    normals = area_vectors(corners) * np.sign(signed_areas(flat))[:, None]
    lean = float(dot(normals, directions).sum())
    return (
        float(np.sign(lean))
        if abs(lean) > 1e-6 * float((length(normals) * length(directions)).sum())
        else 0.0
    )


def tangents(corners: Reals, flat: Points) -> Points:
    """For each triangle, how far a step along flat x goes in 3D, plus i times the same for y."""
    edges, flat_edges = corners[:, 1:] - corners[:, :1], flat[:, 1:] - flat[:, :1]
    crossed = edges[:, 1] * flat_edges[:, :1] - edges[:, 0] * flat_edges[:, 1:]
    return np.asarray(crossed * (0.5j / signed_areas(flat))[:, None])


def rasterised(pixels: Points, size: tuple[int, int]) -> NDArray[np.int32]:
    """For each pixel, the index of a triangle that touches it, or -1. Pixel centres are whole numbers."""
    picture = Image.new("I", size, -1)
    draw = ImageDraw.Draw(picture)
    rounded = (pixels + complex(TIE_BREAK, TIE_BREAK)).round()
    for index, corners in enumerate(np.ascontiguousarray(rounded).view(float).tolist()):
        draw.polygon(corners, fill=index)
    return np.array(picture)
