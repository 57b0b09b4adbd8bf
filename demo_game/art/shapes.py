"""The few shapes that everything is made of."""

import functools
import math

import numpy as np
from numpy.typing import ArrayLike

from ..race.track import FloatArray
from .mesh import Mesh, Paint, Vector, cross, grid_mesh, slope, unit

_FACE = np.array([[(-1, 1, 1), (1, 1, 1)], [(-1, -1, 1), (1, -1, 1)]]) / 2
_CUBE = np.array([np.roll(_FACE * (side, 1, side), turn, axis=-1) for side in (1, -1) for turn in range(3)])
_CATMULL_ROM = np.array([(0, 2, 0, 0), (-1, 0, 1, 0), (2, -5, 4, -1), (-1, 3, -3, 1)]) / 2


@functools.cache
def _spline(knots: int, steps: float) -> FloatArray:
    """Each knot's weight in each point of the curve."""
    along = np.linspace(0, knots - 1, math.ceil((knots - 1) * steps) + 1 if knots > 2 else 2)
    span = along.astype(int).clip(0, knots - 2)
    plain = np.eye(knots)
    padded = np.vstack([2 * plain[0] - plain[1], plain, 2 * plain[-1] - plain[-2]])
    weights = (along - span)[:, None] ** np.arange(4) @ _CATMULL_ROM
    return np.asarray((weights[..., None] * padded[span[:, None] + np.arange(4)]).sum(axis=1))


@functools.cache
def _circle(sides: int, square: float = 1.0) -> tuple[FloatArray, FloatArray]:
    """Cosines and sines, once round. `square` below 1 squares the corners."""
    angle = np.linspace(0, 2 * np.pi, sides + 1)
    cosine, sine = (
        np.sign(wave) * np.abs(wave.round(9)) ** square for wave in (np.cos(angle), np.sin(angle))
    )
    return cosine, sine


def rounded(rows: ArrayLike, steps: float) -> FloatArray:
    """A Catmull-Rom curve through the rows, with `steps` pieces between each two. Below 1 it skips rows."""
    knots = np.asarray(rows, float)
    return np.asarray(np.einsum("pk,k...->p...", _spline(len(knots), steps), knots))


def surface(grid: ArrayLike, steps: float) -> FloatArray:
    """A grid of points, rounded both ways."""
    return rounded(rounded(grid, steps).swapaxes(0, 1), steps).swapaxes(0, 1)


def both_halves(left: ArrayLike) -> FloatArray:
    """Rows that start on x = 0, continued the other way by their mirror images."""
    grid = np.asarray(left, float)
    return np.concatenate([grid[..., :0:-1, :] * (-1, 1, 1), grid], axis=-2)


def box(centre: Vector, size: ArrayLike, paint: Paint) -> Mesh:
    """One box, or one for each row of `centre`."""
    return grid_mesh(np.reshape(np.asarray(centre), (-1, 1, 1, 1, 3)) + _CUBE * np.asarray(size), paint)


def loft(sections: ArrayLike, paint: Paint, sides: int, square: float = 1.0, flare: float = 0.0) -> Mesh:
    """A body along z through sections of z, bottom, top and half width, from the front back.

    `square` below 1 squares the corners; `flare` makes it wider above than below. Columns start underneath.
    """
    z, bottom, top, half_width = np.asarray(sections, float).T[..., None]
    down, x = _circle(sides, square)
    points = np.empty((len(z), sides + 1, 3))
    points[..., 0] = x * half_width * (1 - flare * down)
    points[..., 1] = (top + bottom - down * (top - bottom)) / 2
    points[..., 2] = z
    return grid_mesh(points, paint, closed=True)


def rod(
    path: ArrayLike,
    radius: ArrayLike,
    paint: Paint,
    sides: int = 6,
    *,
    flat: ArrayLike = 1.0,
    square: float = 1.0,
    sideways: Vector | None = None,
) -> Mesh:
    """A round bar through the points of `path`, or one for each of many paths.

    `flat` scales it `sideways`, which is level unless given, and where its columns start.
    """
    line = np.asarray(path, float)
    along = unit(slope(line, -2))
    if sideways is None:
        steep = np.abs(along[..., 1:2]).max(axis=-2, keepdims=True) > 0.9
        sideways = unit(cross(along, np.where(steep, (0.0, 0.0, 1.0), (0.0, 1.0, 0.0))))
    side = np.asarray(sideways, float)[..., None, :]
    cosine, sine = _circle(sides, square)
    ring = side * np.reshape(flat, (-1, 1, 1)) * cosine[:, None]
    ring = ring + unit(cross(side, along[..., None, :])) * sine[:, None]
    return grid_mesh(line[..., None, :] + ring * np.reshape(radius, (-1, 1, 1)), paint, closed=True)


def lathe(outline: ArrayLike, paint: Paint, sides: int, arc: tuple[float, float] = (0, 2 * np.pi)) -> Mesh:
    """Rows of x and radius, turned about the x axis from the top backward. With x rising, it faces out."""
    x, radius = np.asarray(outline, float).T[..., None]
    angle = arc[0] + (arc[1] - arc[0]) / sides * np.arange(sides + 1)
    points = np.empty((len(x), sides + 1, 3))
    points[..., 0], points[..., 1], points[..., 2] = x, radius * np.cos(angle), -radius * np.sin(angle)
    return grid_mesh(points, paint, closed=arc[1] - arc[0] == 2 * np.pi)
