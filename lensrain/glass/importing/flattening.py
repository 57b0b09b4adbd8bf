"""Laying a sheet flat without asking how its triangles are joined, so that gaps and overlaps do no harm.

The flat place is a polynomial of the place in 3D, fitted to be as rigid as possible at points on the sheet.
"""

import itertools

import numpy as np

from ...water.arrays import Points, Reals, unit
from ..arrays import dot, length, principal_axes
from .surface import Surface

MAX_STRETCH = 1.5
MAX_STRETCHED = (
    0.08  # The share of a sheet that may be stretched or squeezed by more, such as a rounded edge.
)
_DEGREE, _SAMPLES, _FITS, _DAMPING = 5, 600, 12, 1e-7
_POWERS = np.array(
    [one for one in itertools.product(range(_DEGREE + 1), repeat=3) if 0 < sum(one) <= _DEGREE]
)


def flatten(sheet: Surface) -> tuple[Points, bool]:
    """The flat place of each corner, with x cross y along the normal, and whether the sheet lies flat."""
    points, normals = sheet.samples(_SAMPLES)
    size = float(length(sheet.corners - sheet.centre).max())
    points = (points - sheet.centre) / size
    # Each term's slope along two tangents at each point. A rigid map's are 1 and i, turned by some angle.
    slopes = np.array(
        [
            (_terms(points + 1e-4 * tangent) - _terms(points - 1e-4 * tangent)) / 2e-4
            for tangent in _tangents(sheet, points, normals)
        ]
    )
    products = np.einsum("asi,asj->ij", slopes, slopes) / _SAMPLES
    solver = np.linalg.inv(products + _DAMPING * np.diag(_POWERS.sum(axis=1) - 0.99))
    turn = np.ones(_SAMPLES, complex)
    for _ in range(_FITS):
        wanted = np.einsum("asi,as->i", slopes, np.array([turn, 1j * turn])) / _SAMPLES
        weights = np.einsum("ij,j", solver, wanted)
        along_x, along_y = np.einsum("asi,i", slopes, weights)
        turn = unit(along_x - 1j * along_y)

    scale, shear = np.abs(along_x - 1j * along_y) / 2, np.abs(along_x + 1j * along_y) / 2
    stretched = (scale + shear > MAX_STRETCH) | (scale - shear < 1 / MAX_STRETCH)
    _, first, vertex = np.unique(sheet.vertices.ravel(), return_index=True, return_inverse=True)
    terms = _terms((sheet.corners.reshape(-1, 3)[first] - sheet.centre) / size)
    flat: Points = size * np.einsum("vi,i", terms, weights)
    return flat[vertex].reshape(-1, 3), bool(stretched.mean() <= MAX_STRETCHED)


def _tangents(sheet: Surface, points: Reals, normals: Reals) -> list[Reals]:
    """Two axes across the sheet's mean normal, tipped by the shortest turn from that to each normal."""
    middle = sheet.mean_normal + 1e-3 * normals[0]  # A ball has no mean normal.
    middle = middle / length(middle)
    x = np.cross(middle, principal_axes(points)[1:])
    x = x[length(x).argmax()] / length(x).max()
    halfway = (normals + middle) / np.maximum(1 + dot(normals, middle), 1e-3)[:, None]
    return [axis - dot(normals, axis)[:, None] * halfway for axis in (x, np.cross(middle, x))]


def _terms(points: Reals) -> Reals:
    x, y, z = (np.vander(axis, _DEGREE + 1, increasing=True) for axis in points.T)
    return np.asarray(x[:, _POWERS[:, 0]] * y[:, _POWERS[:, 1]] * z[:, _POWERS[:, 2]])
