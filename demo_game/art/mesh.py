"""Triangle meshes: their vertices, how they are moved and joined, and a grid of points as one."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyglm import glm

from ..race.track import FloatArray

# A vertex, as the shaders take it. SKY and LAMP are the shares of each light that reach it. A BONE of 5.25
# follows bone 5 by three quarters and bone 6 by one.
LAYOUT = (3, 3, 2, 3, 3, 2)
POSITION, NORMAL, UV, COLOUR = slice(0, 3), slice(3, 6), slice(6, 8), slice(8, 11)
GLOSS, GLOW, BONE, SKY, LAMP = range(11, 16)

Vector = ArrayLike | glm.vec3
Region = tuple[float, float, float, float]  # left, top, right, bottom of a texture, in 0..1
BLANK: Region = (0.998, 0.998, 0.998, 0.998)  # every atlas is white here
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


class Paint(NamedTuple):
    colour: tuple[float, float, float] = (1.0, 1.0, 1.0)  # linear; multiplies the texture
    gloss: float = 0.0  # up to 1 a clear coat; from there to 2, bare metal
    glow: float = 0.0
    region: Region = BLANK


def unit(vectors: FloatArray) -> FloatArray:
    return np.asarray(vectors / np.sqrt(np.einsum("...i,...i", vectors, vectors) + 1e-30)[..., None])


def cross(a: FloatArray, b: FloatArray) -> FloatArray:
    """As np.cross, in a tenth of its time on small arrays; the circuit is a thousand of those."""
    return np.asarray(a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1))


def slope(grid: FloatArray, axis: int) -> FloatArray:
    """The difference between each point's two neighbours."""
    count = grid.shape[axis]
    after, before = np.arange(1, count + 1), np.arange(-1, count - 1)
    return grid.take(after, axis, mode="clip") - grid.take(before, axis, mode="clip")


class Mesh(NamedTuple):
    vertices: FloatArray
    triangles: NDArray[np.int64]

    def moved(self, offset: Vector = 0.0, scale: ArrayLike = 1.0) -> "Mesh":
        """Scaled, then shifted. A negative scale mirrors, and the faces still point out."""
        vertices, scale = self.vertices.copy(), np.multiply(scale, np.ones(3))
        vertices[:, POSITION] = vertices[:, POSITION] * scale + np.asarray(offset)
        vertices[:, NORMAL] = unit(vertices[:, NORMAL] / scale)
        return Mesh(vertices, self.triangles if scale.prod() > 0 else self.triangles[:, ::-1])

    def placed(self, matrix: glm.mat4) -> "Mesh":
        """Turned and shifted."""
        vertices, rows = self.vertices.copy(), np.array(matrix)[:3]
        vertices[:, POSITION] = np.einsum("vj,ij->vi", vertices[:, POSITION], rows[:, :3]) + rows[:, 3]
        vertices[:, NORMAL] = np.einsum("vj,ij->vi", vertices[:, NORMAL], rows[:, :3])
        return Mesh(vertices, self.triangles)

    def mirrored(self) -> "Mesh":
        """In x."""
        return self.moved(scale=(-1, 1, 1))

    def paired(self) -> "Mesh":
        return join([self, self.mirrored()])

    def having(self, column: int | slice, value: ArrayLike) -> "Mesh":
        vertices = self.vertices.copy()
        vertices[:, column] = value
        return Mesh(vertices, self.triangles)

    def centres(self) -> FloatArray:
        return np.asarray(self.vertices[:, POSITION][self.triangles].mean(axis=1))

    def part(self, keep: NDArray[np.bool_]) -> "Mesh":
        used = np.bincount(self.triangles[keep].ravel(), minlength=len(self.vertices)) > 0
        return Mesh(self.vertices[used], (np.cumsum(used) - 1)[self.triangles[keep]])


def join(meshes: Iterable[Mesh]) -> Mesh:
    parts = list(meshes)
    starts = np.cumsum([0] + [len(part.vertices) for part in parts])
    triangles = [part.triangles + start for part, start in zip(parts, starts, strict=False)]
    return Mesh(np.concatenate([part.vertices for part in parts]), np.concatenate(triangles))


@functools.cache
def _grid_triangles(grids: int, rows: int, columns: int) -> NDArray[np.int64]:
    corner = np.arange(grids * rows * columns).reshape(grids, rows, columns)[:, :-1, :-1].reshape(-1, 1)
    return np.reshape(corner + np.array([0, columns, 1, 1, columns, columns + 1]), (-1, 3))


def grid_mesh(points: ArrayLike, paint: Paint, *, closed: bool = False) -> Mesh:
    """Smooth grids of points, shaped (..., rows, columns, 3). The paint's region runs across the columns.

    The front is where rows run down and columns right. If `closed`, the last column repeats the first.
    """
    grid = np.asarray(points, np.float32)
    rows, columns = grid.shape[-3:-1]
    grid = grid.reshape(-1, rows, columns, 3)
    down, across = slope(grid, 1), slope(grid, 2)
    if closed:
        across[:, :, 0] = across[:, :, -1] = across[:, :, 0] + across[:, :, -1]
    # A row that has shrunk to a point, as at the tip of a dome, has no direction but its neighbour's.
    across[:, 0] += 1e-4 * across[:, 1]
    across[:, -1] += 1e-4 * across[:, -2]
    left, top, right, bottom = paint.region
    vertices = np.empty((*grid.shape[:3], sum(LAYOUT)), np.float32)
    vertices[...] = (0,) * COLOUR.start + (*paint.colour, paint.gloss, paint.glow, 0, 1, 0)
    vertices[..., POSITION] = grid
    vertices[..., NORMAL] = unit(cross(down, across))
    vertices[..., UV.start] = left + (right - left) / (columns - 1) * np.arange(columns)
    vertices[..., UV.start + 1] = top + (bottom - top) / (rows - 1) * np.arange(rows)[:, None]
    return Mesh(vertices.reshape(-1, sum(LAYOUT)), _grid_triangles(len(grid), rows, columns))
