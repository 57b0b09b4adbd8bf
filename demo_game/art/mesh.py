"""Triangle meshes, and the few shapes that everything is made of."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..race.track import Floats

# A vertex, as the shaders take it. FINISH is gloss, glow and bone; LIGHT is the shares of sky and floodlight.
LAYOUT = (3, 3, 2, 3, 3, 2)
POSITION, NORMAL, UV, COLOUR = slice(0, 3), slice(3, 6), slice(6, 8), slice(8, 11)
GLOSS, GLOW, BONE, SKY, LAMP = range(11, 16)

Region = tuple[float, float, float, float]  # left, top, right, bottom of a texture, in 0..1
BLANK: Region = (0.998, 0.998, 0.998, 0.998)  # every atlas is white here
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


class Paint(NamedTuple):
    colour: tuple[float, float, float] = (1.0, 1.0, 1.0)  # linear; multiplies the texture
    gloss: float = 0.0
    glow: float = 0.0
    region: Region = BLANK


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + 1e-18))


def cross(a: Floats, b: Floats) -> Floats:
    """As np.cross, in a tenth of its time on small arrays; the circuit is a thousand of those."""
    return a[..., _NEXT] * b[..., _LAST] - a[..., _LAST] * b[..., _NEXT]


def _slope(grid: Floats, axis: int) -> Floats:
    """The difference between each point's two neighbours."""
    index = np.arange(grid.shape[axis])
    return grid.take(index + 1, axis, mode="clip") - grid.take(index - 1, axis, mode="clip")


class Mesh(NamedTuple):
    vertices: Floats
    triangles: NDArray[np.int64]

    def moved(self, offset: ArrayLike = 0.0, scale: ArrayLike = 1.0) -> "Mesh":
        """Scaled, then shifted. A negative scale mirrors, and the faces still point out."""
        vertices, scale = self.vertices.copy(), np.broadcast_to(scale, 3)
        vertices[:, POSITION] = vertices[:, POSITION] * scale + offset
        vertices[:, NORMAL] = unit(vertices[:, NORMAL] / scale)
        return Mesh(vertices, self.triangles if scale.prod() > 0 else self.triangles[:, ::-1])

    def paired(self) -> "Mesh":
        """With its mirror image in x."""
        return join([self, self.moved(scale=(-1, 1, 1))])

    def having(self, column: int, value: float) -> "Mesh":
        vertices = self.vertices.copy()
        vertices[:, column] = value
        return Mesh(vertices, self.triangles)

    def centres(self) -> Floats:
        return np.asarray(self.vertices[:, POSITION][self.triangles].mean(axis=1))

    def part(self, keep: NDArray[np.bool_]) -> "Mesh":
        used = np.bincount(self.triangles[keep].ravel(), minlength=len(self.vertices)) > 0
        return Mesh(self.vertices[used], (np.cumsum(used) - 1)[self.triangles[keep]])


def join(meshes: Iterable[Mesh]) -> Mesh:
    parts = list(meshes)
    starts = np.cumsum([0] + [len(part.vertices) for part in parts])
    triangles = [part.triangles + start for part, start in zip(parts, starts, strict=False)]
    return Mesh(np.concatenate([part.vertices for part in parts]), np.concatenate(triangles))


def sheet(points: ArrayLike, paint: Paint, *, closed: bool = False) -> Mesh:
    """Smooth grids of points, shaped (..., rows, columns, 3). The paint's region runs across the columns.

    The front is where rows run down and columns right. If `closed`, the last column repeats the first.
    """
    grid = np.asarray(points, float)
    rows, columns = grid.shape[-3:-1]
    grid = grid.reshape(-1, rows, columns, 3)
    down, across = _slope(grid, 1), _slope(grid, 2)
    if closed:
        across[:, :, 0] = across[:, :, -1] = across[:, :, 0] + across[:, :, -1]
    left, top, right, bottom = paint.region
    vertices = np.empty((*grid.shape[:3], sum(LAYOUT)))
    vertices[..., POSITION] = grid
    vertices[..., NORMAL] = unit(cross(down, across))
    vertices[..., UV.start] = left + (right - left) / (columns - 1) * np.arange(columns)
    vertices[..., UV.start + 1] = top + (bottom - top) / (rows - 1) * np.arange(rows)[:, None]
    vertices[..., COLOUR.start :] = (*paint.colour, paint.gloss, paint.glow, 0, 1, 0)
    corner = np.arange(grid.size // 3).reshape(grid.shape[:3])[:, :-1, :-1].reshape(-1, 1)
    triangles = corner + np.array([0, columns, 1, 1, columns, columns + 1])
    return Mesh(vertices.reshape(-1, sum(LAYOUT)), triangles.reshape(-1, 3))


_FACE = np.array([[(-1, 1, 1), (1, 1, 1)], [(-1, -1, 1), (1, -1, 1)]]) / 2
_CUBE = np.array([np.roll(_FACE * (side, 1, side), turn, axis=-1) for side in (1, -1) for turn in range(3)])


def box(centre: ArrayLike, size: ArrayLike, paint: Paint) -> Mesh:
    """One box, or one for each row of `centre`."""
    return sheet(np.reshape(centre, (-1, 1, 1, 1, 3)) + _CUBE * np.asarray(size), paint)


def rounded(rows: ArrayLike, steps: int) -> Floats:
    """A Catmull-Rom curve through the rows, with `steps` pieces between each two."""
    knots = np.asarray(rows, float)
    padded = np.vstack([2 * knots[0] - knots[1], knots, 2 * knots[-1] - knots[-2]])
    t = np.arange(steps)[None, :, None] / steps
    a, b, c, d = (padded[i : i + len(knots) - 1, None] for i in range(4))
    curve = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return np.vstack([curve.reshape(-1, knots.shape[1]), knots[-1]])


def loft(sections: ArrayLike, paint: Paint, sides: int, square: float = 1.0, flare: float = 0.0) -> Mesh:
    """A body along z through sections of z, bottom, top and half width, from the front back.

    `square` below 1 squares the corners; `flare` makes it wider above than below. Columns start underneath.
    """
    z, bottom, top, half_width = np.asarray(sections, float).T[..., None]
    angle = np.linspace(0, 2 * np.pi, sides + 1)
    x, y = (np.sign(wave) * np.abs(wave.round(9)) ** square for wave in (np.sin(angle), -np.cos(angle)))
    points = np.broadcast_arrays(x * half_width * (1 + flare * y), (top + bottom + y * (top - bottom)) / 2, z)
    return sheet(np.stack(points, axis=-1), paint, closed=True)


def rod(path: ArrayLike, radius: ArrayLike, paint: Paint, sides: int = 6, flat: float = 1.0) -> Mesh:
    """A round bar through the points of `path`, or one for each of many paths. `flat` scales it sideways."""
    line = np.asarray(path, float)
    along = unit(_slope(line, -2))
    steep = np.abs(along[..., 1:2]).max(axis=-2, keepdims=True) > 0.9
    side = unit(cross(along, np.where(steep, (0.0, 0.0, 1.0), (0.0, 1.0, 0.0))))[..., None, :]
    angle = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
    ring = side * flat * np.cos(angle) + cross(side, along[..., None, :]) * np.sin(angle)
    return sheet(line[..., None, :] + ring * np.reshape(radius, (-1, 1, 1)), paint, closed=True)


def lathe(outline: ArrayLike, paint: Paint, sides: int, arc: float = 2 * np.pi) -> Mesh:
    """Rows of x and radius, turned about the x axis. With x rising, the faces point outward."""
    x, radius = np.asarray(outline, float).T[..., None]
    angle = np.linspace(0, arc, sides + 1)
    points = np.broadcast_arrays(x, radius * np.cos(angle), -radius * np.sin(angle))
    return sheet(np.stack(points, axis=-1), paint, closed=arc == 2 * np.pi)
