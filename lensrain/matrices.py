"""View, model and projection matrices, in each of the layouts that games keep them in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from . import checks

Matrix = NDArray[np.float64]
_TINY, _HUGE = 1e-6, 1e9


def read_matrix(name: str, value: Any) -> Matrix:
    """A 4x4 array as it was given; a glm matrix comes with its translation in the last column."""
    if _is_glm(value):
        value = np.array(value.to_list()).T
    return checks.array(name, value, (4, 4), "a 4x4 matrix")


def read_view(value: Any, transposed: bool = False) -> tuple[Matrix, bool]:
    """A view matrix with its translation in the last column, and whether it came with it in the last row.

    With the camera at the origin an array does not show its layout, so `transposed`, the answer from the last
    call, decides.
    """
    return _read_pose("view", "camera's view", value, transposed)


def read_model(value: Any, transposed: bool) -> tuple[Matrix, bool]:
    """The same for a vehicle's matrix."""
    return _read_pose("model", "vehicle's model", value, transposed)


def read_projection(value: object) -> tuple[Matrix, bool]:
    """The projection for column vectors, and whether it came transposed."""
    matrix = read_matrix("projection", value)
    if np.abs(matrix).max() > _HUGE or abs(np.linalg.det(matrix)) < _HUGE**-3:
        raise ValueError("projection must be a camera's projection matrix, and this one cannot be inverted")
    if matrix[3, 3] == 0:  # Perspective: w is the depth, so the last row is (0, 0, ±1, 0).
        transposed = abs(abs(matrix[2, 3]) - 1) < abs(abs(matrix[3, 2]) - 1)
    elif matrix[3, :3].any() and matrix[:3, 3].any():
        raise ValueError("projection must be the projection matrix alone, with no view in it")
    else:
        transposed = bool(matrix[3, :3].any())
    return (matrix.T if transposed else matrix), bool(transposed)


def _read_pose(name: str, meaning: str, value: Any, transposed: bool) -> tuple[Matrix, bool]:
    pose = read_matrix(name, value)
    in_column, in_row = (max(map(abs, part.tolist())) > _TINY for part in (pose[:3, 3], pose[3, :3]))
    if not _TINY**3 < abs(glm.determinant(glm.dmat3(pose[:3, :3].tolist()))) < _TINY**-3:
        raise ValueError(f"{name} must be a {meaning} matrix, and this one cannot be inverted")
    if (in_column and in_row) or abs(pose[3, 3] - 1) > 1e-3:
        raise ValueError(f"{name} must be the {meaning} matrix alone, with no projection in it")
    if in_column or in_row or _is_glm(value):
        transposed = in_row
    return (pose.T if transposed else pose), transposed


def _is_glm(value: object) -> bool:
    return isinstance(value, glm.mat4x4 | glm.dmat4x4)
