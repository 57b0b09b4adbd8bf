"""The same particles at two steps, so that a frame can be drawn between them."""

import copy
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..table import Block, Table
from .arrays import Indices

Drawn = TypeVar("Drawn", bound=Table)
Whole = TypeVar("Whole", bound=Table)


class Store(Generic[Whole, Drawn]):
    """`current` has every field, and `previous` has those that are drawn, as they were a step ago."""

    USUALLY_EQUAL: ClassVar[Mapping[str, str]] = {}  # Pairs of fields. This only makes a snapshot smaller.

    def __init__(self, current: Whole, previous: Drawn) -> None:
        self.current, self.previous = current, previous

    def append(self, count: int, **fields: ArrayLike) -> slice:
        """New particles, which are the same at both steps."""
        new = self.current.grow(count, **fields)
        self.previous.copy_from(self.current, new.start)
        return new

    def select(self, indices: Indices) -> None:
        self.current.select(indices)
        self.previous.select(indices)

    def begin_step(self) -> None:
        self.previous.copy_from(self.current, 0)

    def between_steps(self, share: float) -> Drawn:
        """A new table, `share` of the way from `previous` to `current`."""
        drawn = type(self.previous)
        pairs = zip(self.previous.blocks, self.current.rows_of(drawn), strict=True)
        return drawn([before + (now - before) * share for before, now in pairs])

    # Most water is at rest, so most values equal their default, or their value a step ago. A snapshot leaves
    # out zeros, so each value is saved as an exclusive or with that, which is exact and undoes itself.

    def __getstate__(self) -> dict[str, Any]:
        current, previous = copy.deepcopy(self.current), copy.deepcopy(self.previous)
        _xor_with_later_step(previous, current)
        self._xor_with_usual_values(current)
        return vars(self) | {"current": current, "previous": previous}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._xor_with_usual_values(self.current)
        _xor_with_later_step(self.previous, self.current)

    def _xor_with_usual_values(self, table: Table) -> None:
        for block, defaults in zip(table.blocks, table.default_blocks(table.count), strict=True):
            _xor(block, defaults)
        for name, other in self.USUALLY_EQUAL.items():
            _xor(getattr(table, name), getattr(table, other))


def _xor_with_later_step(previous: Table, current: Table) -> None:
    count = min(previous.count, current.count)
    for before, now in zip(previous.blocks, current.rows_of(type(previous)), strict=True):
        _xor(before[:, :count], now[:, :count])


def _xor(values: Block, other: Block) -> None:
    bits = values.view(np.uint64)
    bits ^= other.view(np.uint64)
