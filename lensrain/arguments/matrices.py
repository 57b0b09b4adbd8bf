"""View, model and projection matrices, in each of the types and layouts that games keep them in.

An engine's types are known by their attributes, so that no engine is imported.
"""

import itertools
import math
import operator
import warnings
from collections.abc import Iterable, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from . import checks

Matrix = NDArray[np.float64]

MAX_MODELS = 256
_TINY, _HUGE = 1e-6, 1e9
_GLM = (glm.mat4x4, glm.dmat4x4)
# raylib declares its fields row by row, but numbers them column by column.
_RAYLIB_FIELDS = operator.attrgetter(*(f"m{number}" for number in range(16)))
_PANDA_DEFAULT_AXES, _PANDA_OPENGL_AXES = 0, 2  # CS_default and CS_yup_right
_Y_FORWARD_TO_OPENGL = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


def read_matrix(name: str, value: Any) -> Matrix:
    """A 4x4 array as it was given. An engine's type, or 16 numbers in OpenGL's order, for column vectors."""
    return _read(name, value)[0]


def read_view(value: Any, transposed: bool = False) -> tuple[Matrix, bool]:
    """A view matrix with its translation in the last column, and whether it came with it in the last row.

    With the camera at the origin an array does not show its layout, so `transposed`, the answer from the last
    call, decides.
    """
    if type(value) is bytes:
        value = _view_within(read_matrix("view", value))
    elif hasattr(value, "get_net_transform"):
        value = _panda_view(value)
        value = value * value.convert_mat(_PANDA_DEFAULT_AXES, _PANDA_OPENGL_AXES)
    return _read_pose("view", "camera's view", value, transposed)


def read_model(value: Any, transposed: bool, name: str = "model") -> tuple[Matrix, bool]:
    """The same for a vehicle's matrix."""
    if hasattr(value, "get_net_transform"):
        value = value.get_net_transform().get_mat()
    return _read_pose(name, "vehicle's model", value, transposed)


def read_models(values: Any, transposed: bool) -> Matrix:
    """A stack of them. One at the origin, which does not show its layout, is taken to have the others'."""
    if not isinstance(values, Iterable) or isinstance(values, (str, bytes, *_GLM)):
        raise TypeError(f"models must be a list of model matrices, not {values!r:.60}")
    given = list(itertools.islice(values, MAX_MODELS + 1))
    if len(given) > MAX_MODELS:
        raise ValueError(f"models must be at most {MAX_MODELS} matrices: leave out the furthest vehicles")
    read = [read_model(value, transposed, f"models[{nth}]") for nth, value in enumerate(given)]
    if any(own != transposed for _, own in read):
        read = [read_model(value, not transposed) for value in given]
    return np.array([model for model, _ in read]).reshape(-1, 4, 4)


def read_camera(view: Any, projection: Any) -> tuple[Matrix, Matrix]:
    """Both for column vectors, with the camera looking along z.

    Where one does not show its layout, it is taken to have the other's.
    """
    if hasattr(view, "get_net_transform"):
        view = _panda_view(view)
    if hasattr(projection, "get_projection_mat"):
        projection = projection.get_projection_mat()
    lens, terms, layout_known = _read("projection", projection)
    if max(map(abs, terms)) > _HUGE or abs(glm.determinant(glm.dmat4(*terms))) < _HUGE**-3:
        raise ValueError("projection must be a camera's projection matrix, and this one cannot be inverted")
    bottom_row, last_column, corner = terms[12:15], terms[3:15:4], terms[15]
    if corner and any(bottom_row) and any(last_column):
        raise ValueError("projection must be the projection matrix alone, with no view in it")
    transposed = False if layout_known else _projection_is_transposed(lens)
    if transposed is None:
        pose, _, layout_known = _read("view", view)
        if layout_known or not (pose[3, :3].any() or pose[:3, 3].any()):
            warnings.warn(
                "lensrain: projection is ambiguous, since its transpose is a projection too, and is taken as "
                "given: pass it as a glm matrix, or move its near plane a little",
                stacklevel=3,
            )
        transposed = bool(pose[3, :3].any())
    pose = read_view(view, transposed)[0]
    if hasattr(projection, "convert_mat") and abs(lens[2, 1]) > abs(lens[2, 2]):  # Depth is along y.
        return _Y_FORWARD_TO_OPENGL @ pose, lens @ _Y_FORWARD_TO_OPENGL.T
    return pose, lens.T if transposed else lens


def _read(name: str, value: Any) -> tuple[Matrix, list[float], bool]:
    """A fresh array, its terms row by row, and whether the value's type told its layout."""
    if isinstance(value, _GLM):
        matrix, layout_known = np.array(value, np.float64), True
    elif type(value) is np.ndarray and value.shape == (4, 4) and value.dtype.kind == "f":
        matrix, layout_known = value.astype(np.float64), False
    else:
        matrix, layout_known = _convert(name, value)
    terms = matrix.ravel().tolist()
    if not math.isfinite(sum(terms)):
        raise ValueError(f"{name} must hold finite numbers, not NaN or infinity")
    return matrix, terms, layout_known


def _convert(name: str, value: Any) -> tuple[Matrix, bool]:
    """Every type but the two that `_read` has a short cut for."""
    is_raylib, is_panda = hasattr(value, "m15"), hasattr(value, "convert_mat")
    if is_raylib:
        value = _RAYLIB_FIELDS(value)
    elif isinstance(value, bytes | bytearray) and len(value) == 64:
        value = np.frombuffer(value, np.float32)
    elif isinstance(value, Iterable) and not isinstance(value, Sized):
        value = list(itertools.islice(value, 17))  # One too many is enough to refuse an endless one.
    is_flat = operator.length_hint(value) == 16
    matrix = checks.array(name, value, (16,) if is_flat else (4, 4), "a 4x4 matrix or 16 numbers")
    return matrix.reshape(4, 4).T if is_flat or is_panda else matrix, is_raylib or is_panda


def _panda_view(camera: Any) -> Any:
    """From the world to a Panda3D or Ursina node's own space, in which it looks along y or z."""
    return camera.get_net_transform().get_inverse().get_mat()


def _view_within(matrix: Matrix) -> Matrix:
    """zengl.camera multiplies the view by a perspective, which scales x and y and moves the depth to w."""
    right, up, _, ahead = matrix
    lengths = [math.hypot(*row[:3]) for row in (right, up, ahead)]
    if not (all(lengths) and matrix[:3, 3].any()):  # There is no perspective in it.
        return matrix
    return np.array([right / lengths[0], up / lengths[1], -ahead / lengths[2], (0, 0, 0, 1)])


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
    # In plain floats, since this runs every frame and each numpy call costs a microsecond or more.
    pose, (xx, xy, xz, xw, yx, yy, yz, yw, zx, zy, zz, zw, wx, wy, wz, ww), layout_known = _read(name, value)
    determinant = xx * (yy * zz - yz * zy) - xy * (yx * zz - yz * zx) + xz * (yx * zy - yy * zx)
    if not _TINY**3 < abs(determinant) < _TINY**-3:
        raise ValueError(f"{name} must be a {meaning} matrix, and this one cannot be inverted")
    in_column = abs(xw) > _TINY or abs(yw) > _TINY or abs(zw) > _TINY
    in_row = abs(wx) > _TINY or abs(wy) > _TINY or abs(wz) > _TINY
    if (in_column and in_row) or abs(ww - 1) > 1e-3:
        raise ValueError(f"{name} must be the {meaning} matrix alone, with no projection in it")
    if in_column or in_row or layout_known:
        transposed = in_row
    return (pose.T if transposed else pose), transposed
