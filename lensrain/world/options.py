"""WorldRain's options: attributes that check what they are given, and the checks.

An option is kept as the game gave it, in the game's axes and units.
"""

import functools
from collections.abc import Callable, Sized
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arguments import checks
from .axes import FARTHEST, Axes
from .render import cubemap, shapes
from .simulation.physics import Reals
from .simulation.terrain import BOTTOMLESS, Terrain, roof_turns

T = TypeVar("T")
Array = TypeVar("Array", bound=NDArray[Any])
Ground = float | Callable[[Reals, Reals], ArrayLike]

FASTEST = 200.0  # m/s, for the wind and for an added drop
MAX_ROOFS = 1024
MAX_LAMPS = 1024
_BRIGHTEST_LAMP = 1e6
_LEAST_TURN = 1e-6  # m²


class Option(Generic[T]):
    """An attribute that is checked before it is stored in `_options`, so a refused value changes nothing.

    The check is `check(name, value)`. That of a `spatial` option also takes the owner's `_axes`.
    """

    def __init__(self, check: Callable[..., T], *, spatial: bool = False) -> None:
        self._check, self._spatial = check, spatial

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]  # help() asks the class.
        value: T = instance._options[self._name]
        return value

    def __set__(self, instance: Any, value: object) -> None:
        axes = [instance._axes] if self._spatial else []
        instance._options[self._name] = self._check(self._name, value, *axes)


def between(low: float, high: float) -> Callable[[str, object], float]:
    return lambda name, value: checks.number(name, value, low, high)


def axes(up: object, metre: object) -> Axes:
    units = checks.number("metre", checks.positive("metre", metre), *checks.METRES)
    return Axes(checks.direction("up", up), units)


def coordinate(name: str, value: object, axes: Axes) -> float:
    return checks.number(name, value, -FARTHEST * axes.metre, FARTHEST * axes.metre)


def point(name: str, value: object, axes: Axes) -> Reals:
    return read_only(_within(name, _triple(name, value), FARTHEST, "m", axes))


def velocity(name: str, value: object, axes: Axes) -> Reals:
    return read_only(_within(name, _triple(name, value), FASTEST, "m/s", axes))


def ground(name: str, value: Any, axes: Axes) -> Ground:
    if not callable(value):
        return coordinate(name, value, axes)
    function: Callable[[Reals, Reals], ArrayLike] = value
    try:
        _ground_heights(function, axes, np.eye(2, 3))
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must take two arrays of coordinates, such as x and z, and return their heights: {error}"
        ) from error
    return function


def roofs(name: str, value: object, axes: Axes) -> Reals:
    corners = _rows(name, value, (4, 3), "a list of roofs, each of four (x, y, z) corners", MAX_ROOFS)
    turns = roof_turns(axes.to_simulation(_within(name, corners, FARTHEST, "m", axes).T).T)
    convex = (turns > _LEAST_TURN).all(axis=1) | (turns < -_LEAST_TURN).all(axis=1)
    if not convex.all():
        raise ValueError(
            f"{name}[{np.argmin(convex)}] must be convex seen from above, with its four corners in order"
        )
    return corners


def lamps(name: str, value: object, axes: Axes) -> Reals:
    rows = _rows(name, value, (6,), "a list of (x, y, z, red, green, blue)", MAX_LAMPS)
    positions, colours = np.hsplit(rows, 2)
    _within(name, positions, FARTHEST, "m", axes)
    if not ((colours >= 0) & (colours <= _BRIGHTEST_LAMP)).all():
        raise ValueError(f"{name} must have colours from 0 to {_BRIGHTEST_LAMP:g}")
    return rows


def shape(name: str, value: object) -> str:
    if not isinstance(value, str) or value not in shapes.SHAPES:
        raise ValueError(f"{name} must be {' or '.join(map(repr, shapes.SHAPES))}, not {value!r:.60}")
    return value


def faces(name: str, value: object) -> cubemap.Faces | None:
    return None if value is None else read_only(cubemap.read(name, value))


def terrain(ground: Ground, roofs: Reals, axes: Axes) -> Terrain:
    """The game's ground and roofs, as the simulation takes them."""
    heights = functools.partial(_ground_heights, ground, axes) if callable(ground) else ground / axes.metre
    return Terrain(heights, axes.to_simulation(roofs.T).T)


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def _ground_heights(function: Callable[[Reals, Reals], ArrayLike], axes: Axes, xz: Reals) -> Reals:
    given = np.asarray(function(*axes.xz_to_game(xz)))
    if given.dtype.kind not in "fiu" or given.shape not in ((), xz[0].shape):
        raise ValueError(f"ground must return one height for each place, not {given!r:.60}")
    heights = np.broadcast_to(given, xz[0].shape).astype(np.float64)
    return np.where(np.abs(heights) < -BOTTOMLESS * axes.metre, heights, BOTTOMLESS * axes.metre) / axes.metre


def _triple(name: str, value: object) -> Reals:
    return checks.array(name, value, (3,), "an (x, y, z) triple")


def _rows(name: str, value: object, row: tuple[int, ...], expected: str, most: int) -> Reals:
    if value is None or (isinstance(value, Sized) and np.iterable(value) and not len(value)):
        value = np.empty((0, *row))
    rows = checks.array(name, value, (-1, *row), expected)
    if len(rows) > most:
        raise ValueError(f"{name} must number at most {most}, not {len(rows)}")
    return read_only(rows)


def _within(name: str, values: Reals, limit: float, unit: str, axes: Axes) -> Reals:
    if (np.abs(values) > limit * axes.metre).any():
        raise ValueError(
            f"{name} must lie within {limit:g} {unit} of zero on each axis, where metre={axes.metre:g}"
        )
    return values
