"""WorldRain's settings: attributes that check what they are given, and the checks."""

from collections.abc import Callable, Sized
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import checks
from . import cubemap, shapes
from .camera import FARTHEST
from .laws import Floats
from .terrain import Ground, Terrain, roof_turns

T = TypeVar("T")
Array = TypeVar("Array", bound=NDArray[Any])

FASTEST = 200.0  # m/s, for the wind and for an added drop
MAX_ROOFS = 1024
MAX_LAMPS = 1024
_BRIGHTEST_LAMP = 1e6
_LEAST_TURN = 1e-6  # m²


class Setting(Generic[T]):
    """An attribute that holds what `check(name, value)` returns, so a refused value changes nothing."""

    def __init__(self, check: Callable[[str, Any], T]) -> None:
        self._check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]  # help() asks the class.
        value: T = vars(instance)[self._name]
        return value

    def __set__(self, instance: object, value: object) -> None:
        vars(instance)[self._name] = self._check(self._name, value)


def between(low: float, high: float) -> Callable[[str, object], float]:
    return lambda name, value: checks.number(name, value, low, high)


def point(name: str, value: object) -> Floats:
    return _within(name, _triple(name, value), FARTHEST, "m")


def velocity(name: str, value: object) -> Floats:
    return _within(name, _triple(name, value), FASTEST, "m/s")


def ground(name: str, value: Any) -> Ground:
    if not callable(value):
        return checks.number(name, value, -FARTHEST, FARTHEST)
    function: Ground = value
    try:
        Terrain(function, np.empty((0, 4, 3))).ground_height(np.eye(2, 3))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must take arrays of x and z and return their heights: {error}") from error
    return function


def roofs(name: str, value: object) -> Floats:
    corners = _rows(name, value, (4, 3), "a list of roofs, each of four (x, y, z) corners", MAX_ROOFS)
    turns = roof_turns(corners)
    convex = (turns > _LEAST_TURN).all(axis=1) | (turns < -_LEAST_TURN).all(axis=1)
    if not convex.all():
        raise ValueError(
            f"{name}[{np.argmin(convex)}] must be convex seen from above, with its four corners in order"
        )
    return corners


def lamps(name: str, value: object) -> Floats:
    rows = _rows(name, value, (6,), "a list of (x, y, z, red, green, blue)", MAX_LAMPS)
    if not ((rows[:, 3:] >= 0) & (rows[:, 3:] <= _BRIGHTEST_LAMP)).all():
        raise ValueError(f"{name} must have colours from 0 to {_BRIGHTEST_LAMP:g}")
    return rows


def shape(name: str, value: object) -> str:
    if not isinstance(value, str) or value not in shapes.SHAPES:
        raise ValueError(f"{name} must be {' or '.join(map(repr, shapes.SHAPES))}, not {value!r:.60}")
    return value


def faces(name: str, value: object) -> cubemap.Faces | None:
    return None if value is None else read_only(cubemap.read(name, value))


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def _triple(name: str, value: object) -> Floats:
    return checks.array(name, value, (3,), "an (x, y, z) triple")


def _rows(name: str, value: object, row: tuple[int, ...], expected: str, most: int) -> Floats:
    if value is None or (isinstance(value, Sized) and np.iterable(value) and not len(value)):
        value = np.empty((0, *row))
    rows = checks.array(name, value, (-1, *row), expected)
    if len(rows) > most:
        raise ValueError(f"{name} must number at most {most}, not {len(rows)}")
    return _within(name, rows, FARTHEST, "m")


def _within(name: str, values: Floats, limit: float, unit: str) -> Floats:
    if (np.abs(values) > limit).any():
        raise ValueError(f"{name} must lie within {limit:g} {unit} of zero on each axis")
    return read_only(values)
