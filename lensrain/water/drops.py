"""The table of drops: a column each, so that adding and removing cost the same for any number of fields."""

from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Reals = NDArray[np.float64]
Points = NDArray[np.complex128]
Indices = NDArray[np.intp]

MAX_DROPS = 16384
MAX_RADIUS = 0.5

# Kinds. The first two are free drops, which run and merge.
PLACED, LANDED, SHEET, RIDGE = range(4)

T = TypeVar("T")


class _Row(Generic[T]):
    def __init__(self, block: str, row: int) -> None:
        self._block = block
        self._row = row

    def __get__(self, drops: "Drops", _: object = None) -> T:
        view: T = getattr(drops, self._block)[self._row, : drops.count]
        return view

    def __set__(self, drops: "Drops", value: Any) -> None:
        getattr(drops, self._block)[self._row, : drops.count] = value


def _reals(first: int, count: int) -> list[_Row[Reals]]:
    return [_Row("_reals", row) for row in range(first, first + count)]


def _points(first: int, count: int) -> list[_Row[Points]]:
    return [_Row("_points", row) for row in range(first, first + count)]


# Each block starts with the rows that are drawn, followed by their values at the step before.
_DRAWN_REALS, _REALS = 4, 16
_DRAWN_POINTS, _POINTS = 2, 5
_FIRST_GLIMPSE = 0.1  # Above 0, so that a drop is on screen from the moment that it exists.


class Drops:
    """In order of `id`. Each field is a view of the live drops, good until the next `add` or `keep`."""

    # As drawn: the radius; 0 to 1; length over width; how domed it is, from 0 (a flat film) to 1.
    size, opacity, stretch, relief = _reals(0, _DRAWN_REALS)
    # `left` is the time until it has faded, and `to_bead` the distance to run before it sheds a bead.
    id, kind, radius, age, left, to_bead = _reals(8, 6)
    # A drop that is flowing into another: that one's id, and the steps that remain. 0 steps: it is not.
    host, draining = _reals(14, 2)
    # `heading` is the unit direction of its fat end.
    position, heading = _points(0, _DRAWN_POINTS)
    (velocity,) = _points(4, 1)

    def __init__(self) -> None:
        self.count = 0
        self._next_id = 0
        self._reals = np.zeros((_REALS, 0))
        self._points = np.zeros((_POINTS, 0), complex)

    def add(self, position: Points, *, at_once: bool = False, **fields: ArrayLike) -> None:
        """Append drops. Unless `at_once`, they appear over the current step. Give `radius` and `left`."""
        new = slice(self.count, self.count + len(position))
        if new.stop > self._reals.shape[1]:
            self._reals, self._points = (
                np.pad(b, ((0, 0), (0, new.stop))) for b in (self._reals, self._points)
            )
        self._reals[:, new] = 0
        self._points[:, new] = 0
        self.count = new.stop
        ids = np.arange(self._next_id, self._next_id + len(position))
        self._next_id += len(position)
        plain = {"size": fields["radius"], "opacity": 1, "stretch": 1, "relief": 1, "heading": 1j}
        for name, value in {**plain, "id": ids, "position": position, **fields}.items():
            getattr(self, name)[new] = value
        self._remember(new)
        if not at_once:
            self._reals[_DRAWN_REALS + 1, new] *= _FIRST_GLIMPSE  # Its opacity at the step before.
        if self.count > MAX_DROPS:
            visibility = self.opacity * self.radius**2
            self.keep(np.sort(np.argpartition(visibility, -MAX_DROPS)[-MAX_DROPS:]))

    def keep(self, indices: Indices) -> None:
        """Remove all drops but these, which must be in rising order."""
        if len(indices) < self.count:
            self.count = len(indices)
            for block in (self._reals, self._points):
                block[:, : self.count] = block.take(indices, axis=1)

    def begin_step(self) -> None:
        """Forget the drops that ended in the last step, and note where the rest start from."""
        self.keep((self.left > 0).nonzero()[0])
        self._remember(slice(self.count))

    def between_steps(self, share: float) -> tuple[Reals, Points]:
        """The drawn rows, `share` of the way from the step before to this one."""
        return self._blend(self._reals, _DRAWN_REALS, share), self._blend(self._points, _DRAWN_POINTS, share)

    def rescale(self, old_corner: complex, new_corner: complex, scale_x: float, scale_y: float) -> None:
        """Carry the drops over to a glass of another size."""
        for row in (0, _DRAWN_POINTS):
            offset = self._points[row, : self.count] - old_corner
            self._points[row, : self.count] = new_corner + offset.real * scale_x + 1j * offset.imag * scale_y

    def _blend(self, block: NDArray[Any], rows: int, share: float) -> NDArray[Any]:
        now, before = block[:rows, : self.count], block[rows : 2 * rows, : self.count]
        blended: NDArray[Any] = before + (now - before) * share
        return blended

    def _remember(self, columns: slice) -> None:
        for block, rows in ((self._reals, _DRAWN_REALS), (self._points, _DRAWN_POINTS)):
            block[rows : 2 * rows, columns] = block[:rows, columns]


def scatter(ids: Reals, stream: int) -> Reals:
    """A fixed number from 0 to 1 for each id. Ids that are close get numbers that are far apart."""
    turns = ids * _IRRATIONALS[stream]
    return turns - np.floor(turns)


_IRRATIONALS = [(5**0.5 - 1) / 2, 2**0.5 - 1, 3**0.5 - 1, 7**0.5 - 2]
SHAPE, TILT, RHYTHM, DOME = range(4)


def unit(directions: Points) -> Points:
    """Scaled to length 1; one of no length points down."""
    nudged = directions + 1e-12j
    return nudged / np.abs(nudged)
