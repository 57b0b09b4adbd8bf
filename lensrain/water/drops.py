"""The table of drops: a column each, so that adding and removing cost the same for any number of fields."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Indices, Points, Reals

MAX_DROPS = 16384
MAX_RADIUS = 0.5

# Kinds. The first two are free drops, which run and merge. A guest has given its water to another drop, and
# is still seen flowing into it.
PLACED, LANDED, SHEET, RIDGE, GUEST = range(5)

# Each block starts with the rows that are drawn, and ends with their values at the step before.
_REAL_ROWS = (
    "size",
    "opacity",
    "stretch",
    "relief",
    "id",
    "kind",
    "radius",
    "age",
    "left",
    "to_bead",
    "settling",
)
_POINT_ROWS = ("place", "heading", "position", "velocity", "aim")
_DRAWN_REALS, _DRAWN_POINTS = 4, 2
_PLAIN = {"opacity": 1, "stretch": 1, "relief": 1, "settling": 1, "heading": 1j}
_PLAIN_REALS, _PLAIN_POINTS = (
    np.array([[_PLAIN.get(name, 0)] for name in rows]) for rows in (_REAL_ROWS, _POINT_ROWS)
)
_FIRST_GLIMPSE = 0.1  # Above 0, so that a drop is on screen from the moment that it exists.


class Drops:
    """In order of `id`. Each field is a view, good until the next `add` or `keep`: write it in place."""

    id: Reals
    kind: Reals
    radius: Reals
    position: Points
    velocity: Points
    aim: Points  # The velocity that the forces on it would bring it to.
    age: Reals
    left: Reals  # The time until it has faded.
    to_bead: Reals  # Its progress toward shedding a bead.

    # As drawn. After a landing or a merge, `size` and `place` take `settling` steps to reach the true ones.
    size: Reals
    place: Points
    settling: Reals
    opacity: Reals
    heading: Points  # The unit direction of its fat end.
    stretch: Reals  # Length over width.
    relief: Reals  # How domed it is, from 0 (a flat film) to 1.

    def __init__(self) -> None:
        self._next_id = 0
        self._reals = np.zeros((len(_REAL_ROWS) + _DRAWN_REALS, 0))
        self._points = np.zeros((len(_POINT_ROWS) + _DRAWN_POINTS, 0), complex)
        self._resize(0)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """In a copy, the views must be of the copy's own blocks."""
        vars(self).update(state)
        self._resize(self.count)

    def add(
        self,
        position: Points,
        radius: ArrayLike,
        *,
        at_once: bool = False,
        grown: float = 1.0,
        **fields: ArrayLike,
    ) -> None:
        """Append drops. `left` must be given.

        Unless `at_once`, they appear over the current step, growing to `grown` times the size they start at.
        """
        new = slice(self.count, self.count + len(position))
        if new.stop > self._reals.shape[1]:
            self._reals, self._points = (
                np.pad(b, ((0, 0), (0, new.stop))) for b in (self._reals, self._points)
            )
        self._resize(new.stop)
        self._reals[:-_DRAWN_REALS, new] = _PLAIN_REALS
        self._points[:-_DRAWN_POINTS, new] = _PLAIN_POINTS
        self.id[new] = np.arange(self._next_id, self._next_id + len(position))
        self._next_id += len(position)
        self.position[new] = self.place[new] = position
        self.radius[new] = self.size[new] = radius
        for name, value in fields.items():
            getattr(self, name)[new] = value
        self._remember(new)
        if not at_once:
            self._reals[1 - _DRAWN_REALS, new] *= _FIRST_GLIMPSE  # Its opacity at the step before.
            self._reals[-_DRAWN_REALS, new] /= grown
        if self.count > MAX_DROPS:
            visibility = self.opacity * self.size**2
            self.keep(np.sort(np.argpartition(visibility, -MAX_DROPS)[-MAX_DROPS:]))

    def keep(self, indices: Indices) -> None:
        """Remove all drops but these, which must be in rising order."""
        if len(indices) < self.count:
            for block in (self._reals, self._points):
                block[:, : len(indices)] = block.take(indices, axis=1)
            self._resize(len(indices))

    def forget_ended(self) -> None:
        """Remove the drops whose time has run out. Until then they are there, at no opacity."""
        self.keep((self.left > 0).nonzero()[0])

    def begin_step(self) -> None:
        """Note where the drops start from."""
        self._remember(slice(self.count))

    def settle(self) -> None:
        """Bring what is drawn one step nearer to the truth."""
        remaining = 1 - 1 / self.settling
        for drawn, true in ((self.size, self.radius), (self.place, self.position)):
            drawn -= true
            drawn *= remaining
            drawn += true
        np.maximum(self.settling - 1, 1, out=self.settling)

    def between_steps(self, share: float) -> tuple[Reals, Points]:
        """The drawn rows, `share` of the way from the step before to this one."""
        return self._blend(self._reals, _DRAWN_REALS, share), self._blend(self._points, _DRAWN_POINTS, share)

    def rescale(self, old_corner: complex, new_corner: complex, scale_x: float, scale_y: float) -> None:
        """Carry the drops over to a glass of another size."""
        for places in (self.position, self.place, self._points[-_DRAWN_POINTS, : self.count]):
            offset = places - old_corner
            places[:] = new_corner + offset.real * scale_x + 1j * offset.imag * scale_y

    def _resize(self, count: int) -> None:
        self.count = count
        vars(self).update(zip(_REAL_ROWS, self._reals[:-_DRAWN_REALS, :count], strict=True))
        vars(self).update(zip(_POINT_ROWS, self._points[:-_DRAWN_POINTS, :count], strict=True))

    def _blend(self, block: NDArray[Any], rows: int, share: float) -> NDArray[Any]:
        now, before = block[:rows, : self.count], block[-rows:, : self.count]
        blended: NDArray[Any] = before + (now - before) * share
        return blended

    def _remember(self, columns: slice) -> None:
        for block, rows in ((self._reals, _DRAWN_REALS), (self._points, _DRAWN_POINTS)):
            block[-rows:, columns] = block[:rows, columns]
