"""WorldRain's options: attributes that check what they are given, and the checks.

An option is kept as the game gave it, in the game's axes and units.
"""

import functools
import itertools
from collections.abc import Callable, Sized
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arguments import checks
from ..arguments.matrices import Matrix, read_model
from .axes import FARTHEST, Axes
from .render import cubemap, shapes
from .simulation.cabins import Cabin
from .simulation.physics import Reals
from .simulation.terrain import BOTTOMLESS, Terrain, roof_turns

T = TypeVar("T")
Array = TypeVar("Array", bound=NDArray[Any])
Ground = float | Callable[[Reals, Reals], ArrayLike]
CabinRows = tuple[tuple[Matrix, Reals, Reals], ...]

FASTEST = 200.0  # m/s, for the wind and for an added drop
MAX_ROOFS = 1024
MAX_LAMPS = 1024
MAX_CABINS = 64
_BRIGHTEST_LAMP = 1e6
_LEAST_TURN = 1e-6  # m²
_THINNEST_CABIN = 1e-9  # in its model's units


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


def axes(up: object, metre: object, origin: Reals | None = None) -> Axes:
    units = checks.number("metre", checks.positive("metre", metre), *checks.METRES)
    return Axes(checks.direction("up", up), units, origin)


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


def cabins(name: str, value: Any) -> CabinRows:
    if value is None:
        return ()
    if not np.iterable(value) or isinstance(value, str):
        raise TypeError(f"{name} must be a list of (model, low corner, high corner), not {value!r:.60}")
    rows = list(itertools.islice(value, MAX_CABINS + 1))
    if len(rows) > MAX_CABINS:
        raise ValueError(f"{name} must number at most {MAX_CABINS}: give those nearest to the camera")
    return tuple(_cabin(f"{name}[{nth}]", row) for nth, row in enumerate(rows))


def shifted(values: dict[str, Any], offset: Reals, axes: Axes) -> dict[str, Any]:
    """The options that hold positions, with `offset` added. A ground function is the game's to move."""
    move = np.eye(4)
    move[:3, 3] = offset
    height = values["ground"]
    return {
        "ground": height if callable(height) else ground("ground", height + float(offset @ axes.up), axes),
        "roofs": roofs("roofs", values["roofs"] + offset, axes),
        "lamps": lamps("lamps", values["lamps"] + np.pad(offset, (0, 3)), axes),
        "cabins": tuple((read_only(move @ model), low, high) for model, low, high in values["cabins"]),
    }


def shape(name: str, value: object) -> str:
    if not isinstance(value, str) or value not in shapes.SHAPES:
        raise ValueError(f"{name} must be {' or '.join(map(repr, shapes.SHAPES))}, not {value!r:.60}")
    return value


def faces(name: str, value: object) -> cubemap.Faces | None:
    return None if value is None else read_only(cubemap.read(name, value))


def terrain(ground: Ground, roofs: Reals, axes: Axes) -> Terrain:
    """The game's ground and roofs, as the simulation takes them."""
    corners = axes.points_to_simulation(roofs.T).T
    if callable(ground):
        return Terrain(functools.partial(_ground_heights, ground, axes), corners)
    return Terrain(ground / axes.metre + float(axes.origin[1]), corners)


def placed_cabins(rows: CabinRows, axes: Axes) -> list[Cabin]:
    """The game's cabins, as the simulation takes them."""
    return [
        Cabin(
            axes.points_to_simulation(model[:3, :3] @ (low + high) / 2 + model[:3, 3]),
            axes.to_simulation(model[:3, :3] * (high - low) / 2),
        )
        for model, low, high in rows
    ]


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def _ground_heights(function: Callable[[Reals, Reals], ArrayLike], axes: Axes, xz: Reals) -> Reals:
    given = np.asarray(function(*axes.xz_to_game(xz)))
    if given.dtype.kind not in "fiu" or given.shape not in ((), xz[0].shape):
        raise ValueError(f"ground must return one height for each place, not {given!r:.60}")
    heights = np.broadcast_to(given, xz[0].shape).astype(np.float64)
    heights = np.where(np.abs(heights) < -BOTTOMLESS * axes.metre, heights, BOTTOMLESS * axes.metre)
    return np.asarray(heights / axes.metre + axes.origin[1])


def _cabin(name: str, row: Any) -> tuple[Matrix, Reals, Reals]:
    parts = list(itertools.islice(row, 4)) if np.iterable(row) else []
    if len(parts) != 3:
        raise ValueError(f"{name} must be (model, low corner, high corner), not {row!r:.60}")
    try:
        model, _ = read_model(parts[0], transposed=False)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name}: {error}") from None
    low, high = _triple(f"{name}'s low corner", parts[1]), _triple(f"{name}'s high corner", parts[2])
    if max(np.abs(part).max() for part in (model, low, high)) > FARTHEST * checks.METRES[1]:
        raise ValueError(f"{name} must be smaller, or nearer to the origin")
    if not (high - low > _THINNEST_CABIN).all():
        raise ValueError(
            f"{name} is flat or inside out: its low corner {low.tolist()} must be below "
            f"its high corner {high.tolist()} on every axis"
        )
    return read_only(model), read_only(low), read_only(high)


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
