"""View, model and projection matrices, in each of the layouts that games keep them in."""

import warnings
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


def read_camera(view: Any, projection: Any) -> tuple[Matrix, Matrix]:
    """Both for column vectors. Where one does not show its layout, it is taken to have the other's."""
    lens, pose = read_matrix("projection", projection), read_matrix("view", view)
    if np.abs(lens).max() > _HUGE or abs(np.linalg.det(lens)) < _HUGE**-3:
        raise ValueError("projection must be a camera's projection matrix, and this one cannot be inverted")
    transposed = False if _is_glm(projection) else _projection_is_transposed(lens)
    if transposed is None:
        if _is_glm(view) or not (pose[3, :3].any() or pose[:3, 3].any()):
            warnings.warn(
                "lensrain: projection is ambiguous, since its transpose is a projection too, and is taken as "
                "given: pass it as a glm matrix, or move its near plane a little",
                stacklevel=3,
            )
        transposed = bool(pose[3, :3].any())
    if lens[3, 3] and lens[3, :3].any() and lens[:3, 3].any():
        raise ValueError("projection must be the projection matrix alone, with no view in it")
    return read_view(view, transposed)[0], lens.T if transposed else lens


def _projection_is_transposed(lens: Matrix) -> bool | None:
    """None if it does not show."""
    if lens[3, 3]:
        return bool(lens[3, :3].any())
    # Perspective: w is the depth, so the last row is (0, 0, ±1, 0).
    as_given, as_transposed = (abs(abs(term) - 1) for term in (lens[3, 2], lens[2, 3]))
    if as_given != as_transposed:
        return bool(as_transposed < as_given)
    if lens[:2, 2].any() or lens[2, :2].any():  # An off-centre view has its shift in the third column.
        return not lens[:2, 2].any()
    if lens[3, 2] == lens[2, 3]:
        return bool(lens[3, :2].any())
    # Reversed depth with no far plane is near / w, and near is above 0.
    return bool(lens[2, 3] < 0) if lens[2, 2] == 0 else None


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
