"""The table that holds any kind of particle: drops on glass, the nodes of rivulets, and falling rain.

Fields of one type are the rows of one array, called a block, and each particle is a column. So adding or
removing particles takes one numpy call for each block, however many fields there are.
"""

import typing
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The types that a field can have.
Reals = NDArray[np.float64]
Points = NDArray[np.complex128]  # In 2D, as x + iy.
Vectors = Annotated[Reals, "3D"]  # A row for each of x, y and z.

Block = NDArray[Any]


class Table:
    """A subclass has a field for each of its annotations, after those of its base.

    A field is a view of a block, which is good until the table's length changes: write it in place.
    """

    DEFAULTS: ClassVar[Mapping[str, complex]] = {}  # For new particles. Other fields start at 0.
    REAL_FIELDS: ClassVar[list[str]]
    POINT_FIELDS: ClassVar[list[str]]
    _names: ClassVar[list[list[str]]]  # The fields in each block.
    _default_columns: ClassVar[list[Block]]  # For each block.
    count: int
    blocks: list[Block]  # Without their spare room.

    def __init_subclass__(cls) -> None:
        hints = typing.get_type_hints(cls, include_extras=True)
        cls.REAL_FIELDS = [name for name, hint in hints.items() if hint == Reals]
        cls.POINT_FIELDS = [name for name, hint in hints.items() if hint == Points]
        vector_fields = [name for name, hint in hints.items() if hint == Vectors]
        cls._names, cls._default_columns = [], []
        for names, shape, dtype in (
            (cls.REAL_FIELDS, (1,), float),
            (cls.POINT_FIELDS, (1,), complex),
            (vector_fields, (3, 1), float),
        ):
            if names:
                defaults = [np.full(shape, cls.DEFAULTS.get(name, 0), dtype) for name in names]
                cls._names.append(names)
                cls._default_columns.append(np.array(defaults))

    def __init__(self, blocks: list[Block] | None = None) -> None:
        """With no `blocks`, it is empty."""
        self._blocks = blocks or [column[..., :0] for column in self._default_columns]  # With spare room.
        self._set_count(self._blocks[0].shape[-1])

    def __reduce__(self) -> tuple[type[Self], tuple[list[Block]]]:
        """A copy holds no spare room, and its fields are views of its own blocks."""
        return type(self), (self.blocks,)

    @classmethod
    def default_blocks(cls, count: int) -> list[Block]:
        return [column.repeat(count, axis=-1) for column in cls._default_columns]

    def grow(self, count: int, **fields: ArrayLike) -> slice:
        """Append particles with these values, or the defaults, and return where they are."""
        new = slice(self.count, self.count + count)
        self._set_count(new.stop)
        for block, column in zip(self.blocks, self._default_columns, strict=True):
            block[..., new] = column
        for name, value in fields.items():
            getattr(self, name)[..., new] = value
        return new

    def repeat(self, indices: NDArray[np.intp]) -> slice:
        """Append copies of these particles, and return where they are."""
        new = slice(self.count, self.count + len(indices))
        self._set_count(new.stop)
        for block in self._blocks:
            block[..., new] = block.take(indices, axis=-1)
        return new

    def select(self, indices: NDArray[np.intp]) -> None:
        """Keep these particles alone, in this order."""
        for block in self._blocks:
            block[..., : len(indices)] = block.take(indices, axis=-1, mode="clip")
        self._set_count(len(indices))

    def copy_from(self, other: "Table", start: int) -> None:
        """Take the length of a table of a subclass, and this class's fields of it from `start` on."""
        if other.count != self.count:
            self._set_count(other.count)
        for own, theirs in zip(self.blocks, other.blocks, strict=True):
            own[..., start:] = theirs[: len(own), ..., start:]

    def rows_of(self, base: "type[Table]") -> list[Block]:
        """The part of each block that holds the fields of a base class."""
        return [block[: len(names)] for block, names in zip(self.blocks, base._names, strict=True)]

    def _set_count(self, count: int) -> None:
        if count > self._blocks[0].shape[-1]:
            self._blocks = [np.empty((*block.shape[:-1], 2 * count), block.dtype) for block in self.blocks]
            for larger, block in zip(self._blocks, self.blocks, strict=True):
                larger[..., : self.count] = block
        self.count = count
        self.blocks = [block[..., :count] for block in self._blocks]
        for names, block in zip(self._names, self.blocks, strict=True):
            for row, name in enumerate(names):
                setattr(self, name, block[row])
