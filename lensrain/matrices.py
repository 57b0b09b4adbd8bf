"""View matrices, in each of the layouts that games keep them in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from . import checks

Matrix = NDArray[np.float64]
_TINY = 1e-6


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
    view = read_matrix("view", value)
    in_column, in_row = (max(map(abs, part.tolist())) > _TINY for part in (view[:3, 3], view[3, :3]))
    if (in_column and in_row) or abs(view[3, 3] - 1) > 1e-3:
        raise ValueError("view must be the camera's view matrix alone, with no projection in it")
    if not _TINY**3 < abs(glm.determinant(glm.dmat3(view[:3, :3].tolist()))) < _TINY**-3:
        raise ValueError("view must be a camera's view matrix, and this one cannot be inverted")
    if in_column or in_row or _is_glm(value):
        transposed = in_row
    return (view.T if transposed else view), transposed


def _is_glm(value: object) -> bool:
    return isinstance(value, glm.mat4x4 | glm.dmat4x4)
