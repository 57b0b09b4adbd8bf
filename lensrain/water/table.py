"""Tables with a column for each item, so that adding and removing cost the same for any number of fields."""

import copy
import typing
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Indices, Points, Reals


class _Field:
    """Makes the view of one row, which then stands in the table's own attributes."""

    def __init__(self, name: str, block: int, row: int) -> None:
        self._name, self._block, self._row = name, block, row

    def __get__(self, table: "Table | None", _: object = None) -> Any:
        if table is None:
            return self
        view = table.__dict__[self._name] = table._blocks[self._block][self._row, : table.count]
        return view


class Table:
    """A subclass annotates its fields as Reals or Points, after those of its base.

    Each field is a view that is good until the table's length changes: write it in place.
    """

    DEFAULTS: ClassVar[Mapping[str, complex]] = {}  # For new items. Other fields start at 0.
    ALIKE: ClassVar[Mapping[str, str]] = {}  # Fields that mostly equal another, whose default is 0.
    REAL_FIELDS: ClassVar[list[str]]
    POINT_FIELDS: ClassVar[list[str]]
    _defaults: ClassVar[list[NDArray[Any]]]
    _rows: ClassVar[dict[str, tuple[int, int]]]  # Each field's block, and its row in that.
    count: int

    def __init_subclass__(cls) -> None:
        hints = typing.get_type_hints(cls)
        fields = [[name for name, hint in hints.items() if hint == kind] for kind in (Reals, Points)]
        (cls.REAL_FIELDS, cls.POINT_FIELDS), cls._defaults, cls._rows = fields, [], {}
        for block, (names, kind) in enumerate(zip(fields, (float, complex), strict=True)):
            cls._defaults.append(np.array([[cls.DEFAULTS.get(name, 0)] for name in names], kind))
            for row, name in enumerate(names):
                setattr(cls, name, _Field(name, block, row))
                cls._rows[name] = block, row

    def __init__(self, blocks: list[NDArray[Any]] | None = None) -> None:
        reals, points = self.REAL_FIELDS, self.POINT_FIELDS
        self._blocks = blocks or [np.zeros((len(reals), 0)), np.zeros((len(points), 0), complex)]
        self._resize(self._blocks[0].shape[1])

    def __reduce__(self) -> tuple[type[Self], tuple[list[NDArray[Any]]]]:
        """A copy holds no spare room, and its fields are views of its own blocks."""
        return type(self), ([block[:, : self.count] for block in self._blocks],)

    def grow(self, count: int, **fields: ArrayLike) -> slice:
        """Append items with these values, or the defaults, and return where they are."""
        new = slice(self.count, self.count + count)
        if new.stop > self._blocks[0].shape[1]:
            self._make_room(new.stop)
        reals, points = self._blocks
        reals[:, new], points[:, new] = self._defaults
        self._resize(new.stop)
        for name, value in fields.items():
            block, row = self._rows[name]
            self._blocks[block][row, new] = value
        return new

    def repeat(self, indices: Indices) -> slice:
        """Append copies of these items, and return where they are."""
        new = slice(self.count, self.count + len(indices))
        if new.stop > self._blocks[0].shape[1]:
            self._make_room(new.stop)
        for block in self._blocks:
            block[:, new] = block.take(indices, axis=1)
        self._resize(new.stop)
        return new

    def select(self, indices: Indices) -> None:
        """Keep these items alone, in this order."""
        for block in self._blocks:
            block[:, : len(indices)] = block.take(indices, axis=1, mode="clip")
        self._resize(len(indices))

    def copy_from(self, other: "Table", start: int) -> None:
        """Take this class's fields from a table of a subclass: its length, and its items from `start` on."""
        count = other.count
        if count > self._blocks[0].shape[1]:
            self._make_room(count)
        (reals, points), (other_reals, other_points) = self._blocks, other._blocks
        reals[:, start:count] = other_reals[: len(reals), start:count]
        points[:, start:count] = other_points[: len(points), start:count]
        if count != self.count:
            self._resize(count)

    def rows_of(self, base: "type[Table]") -> tuple[Reals, Points]:
        """The fields that it has from a base class, as two arrays."""
        reals, points = self._blocks
        return reals[: len(base.REAL_FIELDS), : self.count], points[: len(base.POINT_FIELDS), : self.count]

    def blended(self, other: "Table", share: float) -> Self:
        """A new table, `share` of the way from this one to a table of a subclass."""
        pairs = zip(self._blocks, other._blocks, strict=True)
        ends = ((own[:, : self.count], theirs[: len(own), : self.count]) for own, theirs in pairs)
        return type(self)([start + (end - start) * share for start, end in ends])

    def flip_expected(self) -> None:
        """Turn each field's expected value into zero, by an exclusive or. A second call undoes it."""
        for block, defaults in zip(self._blocks, self._defaults, strict=True):
            _flip(block[:, : self.count], defaults.repeat(self.count, axis=1))
        for name, other in self.ALIKE.items():
            _flip(getattr(self, name), getattr(self, other))

    def flip_against(self, other: "Table") -> None:
        """The same, expecting the values in a table of a subclass."""
        count = min(self.count, other.count)
        for own, theirs in zip(self._blocks, other._blocks, strict=True):
            _flip(own[:, :count], theirs[: len(own), :count])

    def _make_room(self, count: int) -> None:
        old, self._blocks = self._blocks, [np.empty((len(b), 2 * count), b.dtype) for b in self._blocks]
        for block, source in zip(self._blocks, old, strict=True):
            block[:, : self.count] = source[:, : self.count]

    def _resize(self, count: int) -> None:
        # A view of each field is made when it is next read: most are not, before the length changes again.
        self.__dict__ = {"_blocks": self._blocks, "count": count}


def _flip(values: NDArray[Any], expected: NDArray[Any]) -> None:
    bits = values.view(np.uint64)
    bits ^= expected.view(np.uint64)


Drawn = TypeVar("Drawn", bound=Table)
Whole = TypeVar("Whole", bound=Table)


class Store(Generic[Whole, Drawn]):
    """The same items at two steps: `current` has every field, and `previous` those that are drawn."""

    def __init__(self, current: Whole, previous: Drawn) -> None:
        self.current, self.previous = current, previous

    def __getstate__(self) -> dict[str, Any]:
        """Most water is at rest, so this is mostly zeros, which a snapshot leaves out."""
        current, previous = copy.deepcopy(self.current), copy.deepcopy(self.previous)
        previous.flip_against(current)
        current.flip_expected()
        return vars(self) | {"current": current, "previous": previous}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.current.flip_expected()
        self.previous.flip_against(self.current)

    def append(self, count: int, **fields: ArrayLike) -> slice:
        """New items, which are the same at both steps."""
        new = self.current.grow(count, **fields)
        self.previous.copy_from(self.current, new.start)
        return new

    def select(self, indices: Indices) -> None:
        self.current.select(indices)
        self.previous.select(indices)

    def begin_step(self) -> None:
        self.previous.copy_from(self.current, 0)

    def between_steps(self, share: float) -> Drawn:
        return self.previous.blended(self.current, share)
