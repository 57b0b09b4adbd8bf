"""The circuit. A place on it is `s`, metres along the centre line, and `d`, metres to the right of it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

FloatArray = NDArray[np.floating[Any]]

# x, z and radius of each corner. The start line is at the origin, facing -z.
CORNERS = np.array(
    [
        (0, -400, 48),
        (150, -420, 60),
        (185, -290, 48),
        (335, -290, 45),
        (385, -170, 80),
        (335, 90, 50),
        (205, 40, 48),
        (135, 130, 70),
        (115, 260, 44),
        (0, 245, 46),
    ],
    float,
)
HALF_WIDTH = 6.5
KERB_WIDTH = 1.2
TUNNEL = (955.0, 1080.0)
TUNNEL_HEIGHT = 6.5
PIT_STRAIGHT = (-170.0, 250.0)
WALL_NEAR, WALL_FAR = 9.5, 15.0
LINE_REACH = 3.6  # how far from the centre the racing line swings
PUDDLE_SPACING = 75.0


def smooth(loop: FloatArray, sigma: float) -> FloatArray:
    """A Gaussian blur along the first axis, which wraps."""
    gain = np.exp(-2 * (np.pi * sigma * np.fft.rfftfreq(len(loop))) ** 2)
    return np.fft.irfft((np.fft.rfft(loop, axis=0).T * gain).T, len(loop), axis=0)


def _centre_line() -> FloatArray:
    """Straights joined by arcs, about a metre a point."""
    points = [np.zeros((1, 2))]
    for before, (*corner, radius), after in zip(
        np.roll(CORNERS, 1, 0), CORNERS, np.roll(CORNERS, -1, 0), strict=True
    ):
        here = complex(*corner)
        into, out = here - complex(*before[:2]), complex(*after[:2]) - here
        turn, into = np.angle(out / into), into / abs(into)
        entry = here - into * radius * np.tan(abs(turn) / 2)
        pivot = entry + 1j * into * radius * np.sign(turn)
        arc = pivot + (entry - pivot) * np.exp(1j * np.linspace(0, turn, 40))
        points.append(np.column_stack([arc.real, arc.imag]))
    line: FloatArray = np.vstack([*points, points[0]])
    for ease in (9.0, 0.0):  # easing into the corners shortens them, so space the points out once more
        along = np.append(0, np.cumsum(np.hypot(*np.diff(line, axis=0).T)))
        even = np.linspace(0, along[-1], round(along[-1]), endpoint=False)
        line = smooth(np.column_stack([np.interp(even, along, axis) for axis in line.T]), ease)
        line = np.vstack([line, line[:1]])
    return line[:-1]


class Track:
    """Tables with one row a metre; `at` reads between the rows."""

    def __init__(self) -> None:
        self.centre = _centre_line()
        self.length = len(self.centre)
        self.rows = np.arange(self.length, dtype=float)
        step = np.roll(self.centre, -1, 0) - np.roll(self.centre, 1, 0)
        self.forward = step / np.hypot(*step.T)[:, None]
        self.right = self.forward[:, ::-1] * (-1, 1)
        bend = (np.roll(self.forward, -1, 0) - np.roll(self.forward, 1, 0)) / 2
        self.curvature = (bend * self.right).sum(axis=1)  # 1/m; positive to the right
        swing = smooth(self.curvature, 14) - smooth(self.curvature, 55)
        self.line = LINE_REACH * np.tanh(2 * swing / np.abs(swing).max())
        narrow = self.within(self.rows, PIT_STRAIGHT) | self.within(self.rows, TUNNEL, margin=30)
        self.wall = smooth(np.where(narrow, WALL_NEAR, WALL_FAR), 10)
        self.puddles = self._puddles()

    def at(self, table: FloatArray, s: ArrayLike) -> FloatArray:
        row = np.floor(s)
        here, part = row.astype(int), s - row
        low, high = table.take(here, 0, mode="wrap"), table.take(here + 1, 0, mode="wrap")
        return np.asarray(low + (high - low) * (part[..., None] if table.ndim > 1 else part))

    def point(self, s: ArrayLike, d: ArrayLike = 0.0, y: ArrayLike = 0.0) -> FloatArray:
        """World x, y, z along a new last axis."""
        flat = self.at(self.centre, s) + self.at(self.right, s) * np.asarray(d)[..., None]
        points = np.empty((*flat.shape[:-1], 3))
        points[..., ::2], points[..., 1] = flat, y
        return points

    def ahead(self, s: ArrayLike, of: ArrayLike) -> FloatArray:
        """How far `s` is ahead of `of`, the short way round."""
        return np.asarray((np.subtract(s, of) + self.length / 2) % self.length - self.length / 2)

    def within(self, s: ArrayLike, span: tuple[float, float], margin: float = 0.0) -> NDArray[np.bool_]:
        return np.abs(self.ahead(s, sum(span) / 2)) <= (span[1] - span[0]) / 2 + margin

    def shelter(self, s: ArrayLike) -> FloatArray:
        """0 under the sky, 1 deep in the tunnel."""
        depth = (TUNNEL[1] - TUNNEL[0]) / 2 - np.abs(self.ahead(s, sum(TUNNEL) / 2))
        return np.clip((depth + 3) / 15, 0, 1)

    def puddle_depth(self, s: ArrayLike, d: ArrayLike) -> FloatArray:
        """1 in the middle of a puddle, 0 at its edge and beyond."""
        centre_s, centre_d, half_length, half_width = self.puddles.T
        along = self.ahead(np.asarray(s)[..., None], centre_s) / half_length
        across = (np.asarray(d)[..., None] - centre_d) / half_width
        return np.asarray(np.maximum(1 - (along**2 + across**2).min(axis=-1), 0))

    def _puddles(self) -> FloatArray:
        """Rows of s, d, half length, half width. Every fourth lies on the racing line."""
        rng = np.random.default_rng(3)
        s = np.arange(20, self.length - 30, PUDDLE_SPACING)
        s = s[~self.within(s, TUNNEL, margin=25)]
        edge = rng.choice([-1, 1], len(s)) * rng.uniform(4.0, 5.2, len(s))
        d = np.where(np.arange(len(s)) % 4 == 3, self.at(self.line, s), edge)
        return np.column_stack([s, d, rng.uniform(7, 13, len(s)), rng.uniform(1.4, 2.2, len(s))])
