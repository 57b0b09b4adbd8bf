"""A table of particles: one column each, so that adding or removing any number is one numpy call."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .physics import Indices, Reals, drag, length

_POSITION, _VELOCITY = slice(0, 3), slice(3, 6)
_RADIUS, _DRAG, _BOX, _GENERATION, _AGE, _LIFETIME = range(6, 12)
_ROWS = 12
_NO_EXPIRY = 1e9  # seconds


@dataclass(frozen=True)
class Particles:
    """Raindrops (generation 0), splash particles (from 1), or the impacts of either."""

    table: Reals

    @classmethod
    def none(cls) -> Self:
        return cls(np.empty((_ROWS, 0)))

    @classmethod
    def new(
        cls,
        position: Reals,
        velocity: Reals,
        radius: Reals,
        box: Indices,
        generation: Reals | float = 0.0,
        lifetime: Reals | float = _NO_EXPIRY,
    ) -> Self:
        table = np.zeros((_ROWS, len(radius)))
        table[_POSITION], table[_VELOCITY] = position, velocity
        table[_RADIUS], table[_DRAG], table[_BOX] = radius, drag(radius), box
        table[_GENERATION], table[_LIFETIME] = generation, lifetime
        return cls(table)

    def __len__(self) -> int:
        return int(self.table.shape[1])

    def __getitem__(self, which: Indices | NDArray[np.bool_]) -> Self:
        """A copy of some of the particles."""
        return type(self)(self.table.take(np.flatnonzero(which) if which.dtype == bool else which, axis=1))

    def __add__(self, other: Self) -> Self:
        return type(self)(np.concatenate([self.table, other.table], axis=1))

    def first(self, count: int) -> Self:
        """A view, not a copy."""
        return type(self)(self.table[:, :count])

    @property
    def position(self) -> Reals:
        return self.table[_POSITION]

    @property
    def xz(self) -> Reals:
        return self.position[::2]

    @property
    def velocity(self) -> Reals:
        return self.table[_VELOCITY]

    @property
    def speed(self) -> Reals:
        return length(self.velocity)

    @property
    def radius(self) -> Reals:
        return self._row(_RADIUS)

    @property
    def drag(self) -> Reals:
        return self._row(_DRAG)

    @property
    def box(self) -> Indices:
        return self._row(_BOX).astype(np.intp)

    @property
    def generation(self) -> Reals:
        return self._row(_GENERATION)

    @property
    def age(self) -> Reals:
        return self._row(_AGE)

    @property
    def lifetime(self) -> Reals:
        return self._row(_LIFETIME)

    @property
    def life(self) -> Reals:
        """1 at birth, decaying to 0."""
        return 1 - self.age / self.lifetime

    def landed(self, which: Indices, height: Reals) -> Self:
        """The chosen particles, put back on the surface that they have just crossed."""
        impacts = self[which]
        impacts.position[1] = height[which]
        return impacts

    def _row(self, index: int) -> Reals:
        row: Reals = self.table[index]
        return row
