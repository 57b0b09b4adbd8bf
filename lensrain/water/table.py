"""Tables with a column for each item, so that adding and removing cost the same for any number of fields."""

import typing
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Indices, Points, Reals


class Table:
    """A subclass annotates its fields as Reals or Points, after those of its base.

    Each field is a view that is good until the table's length changes: write it in place.
    """

    DEFAULTS: ClassVar[Mapping[str, complex]] = {}  # For new items. Other fields start at 0.
    _names: ClassVar[list[list[str]]]  # Of the real rows, and of the complex ones.
    _defaults: ClassVar[list[NDArray[Any]]]

    def __init_subclass__(cls) -> None:
        hints = typing.get_type_hints(cls)
        cls._names = [[name for name, hint in hints.items() if hint == kind] for kind in (Reals, Points)]
        cls._defaults = [np.array([[cls.DEFAULTS.get(name, 0)] for name in names]) for names in cls._names]

    def __init__(self, blocks: list[NDArray[Any]] | None = None) -> None:
        reals, points = self._names
        self._blocks = blocks or [np.zeros((len(reals), 0)), np.zeros((len(points), 0), complex)]
        self._resize(self._blocks[0].shape[1])

    def __reduce__(self) -> tuple[type[Self], tuple[list[NDArray[Any]]]]:
        """A copy holds no spare room, and its fields are views of its own blocks."""
        return type(self), ([block[:, : self.count] for block in self._blocks],)

    def grow(self, count: int) -> slice:
        """Append items with the default values, and return where they are."""
        new = slice(self.count, self.count + count)
        if new.stop > self._blocks[0].shape[1]:
            self._blocks = [np.pad(block, ((0, 0), (0, new.stop))) for block in self._blocks]
        for block, defaults in zip(self._blocks, self._defaults, strict=True):
            block[:, new] = defaults
        self._resize(new.stop)
        return new

    def select(self, indices: Indices) -> None:
        """Keep these items alone, in this order."""
        for block in self._blocks:
            block[:, : len(indices)] = block.take(indices, axis=1)
        self._resize(len(indices))

    def copy_from(self, other: "Table", items: slice) -> None:
        """Take this class's fields from a table of a subclass."""
        for block, source in zip(self._blocks, other._blocks, strict=True):
            block[:, items] = source[: len(block), items]

    def blended(self, other: "Table", share: float) -> Self:
        """A new table, `share` of the way from this one to a table of a subclass."""
        pairs = zip(self._blocks, other._blocks, strict=True)
        ends = ((own[:, : self.count], theirs[: len(own), : self.count]) for own, theirs in pairs)
        return type(self)([start + (end - start) * share for start, end in ends])

    def _resize(self, count: int) -> None:
        self.count = count
        for names, block in zip(self._names, self._blocks, strict=True):
            vars(self).update(zip(names, block[:, :count], strict=True))


Drawn = TypeVar("Drawn", bound=Table)
Whole = TypeVar("Whole", bound=Table)


class Store(Generic[Whole, Drawn]):
    """The same items at two steps: `current` has every field, and `previous` those that are drawn."""

    def __init__(self, current: Whole, previous: Drawn) -> None:
        self.current, self.previous = current, previous

    def append(self, count: int, **fields: ArrayLike) -> slice:
        """New items, which are the same at both steps."""
        new = self.current.grow(count)
        for name, value in fields.items():
            getattr(self.current, name)[new] = value
        self.previous.grow(count)
        self.previous.copy_from(self.current, new)
        return new

    def select(self, indices: Indices) -> None:
        self.current.select(indices)
        self.previous.select(indices)

    def clear(self) -> None:
        self.select(np.empty(0, np.intp))

    def begin_step(self) -> None:
        self.previous.copy_from(self.current, slice(self.current.count))

    def between_steps(self, share: float) -> Drawn:
        return self.previous.blended(self.current, share)
