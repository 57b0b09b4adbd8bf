"""The baked format: an RGBA PNG with a grid of square cells, one for each shape of drop.

R, G  x (right) and y (down) of the unit ray as it leaves the water, with -1..1 mapped to 0..255
B     the share of light that gets through
A     the shape
"""

import functools
import hashlib
import json
import math
import os
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .. import files, pictures
from . import repair

VERSION = 1
CHUNK = "lensrain"
MIN_CELL = 16
STOCK_PATH = Path(__file__).parent.parent / "content" / "droplets.png"

_MEND = "bake it again with lensrain-bake"
_PALETTE_COLOURS = 256


@dataclass(frozen=True, eq=False)
class Atlas:
    """`cells` is read-only uint8 of shape (count, size, size, 4), top row first."""

    cells: NDArray[np.uint8]

    def __post_init__(self) -> None:
        cells = np.array(self.cells, order="C")
        square = cells.ndim == 4 and cells.shape[2:] == (cells.shape[1], 4)
        if cells.dtype != np.uint8 or not square or not cells.size:
            raise ValueError(f"cells must be uint8 (count, size, size, 4), not {cells.dtype} {cells.shape}")
        cells.flags.writeable = False
        object.__setattr__(self, "cells", cells)

    @functools.cached_property
    def digest(self) -> bytes:
        """The same for two atlases of the same shapes."""
        return hashlib.sha256(repr(self.cells.shape).encode() + self.cells.tobytes()).digest()

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Atlas":
        """Read an atlas, also one that an editor or optimiser has saved again."""
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"textures must be the path of a baked atlas, not {path!r:.60}")
        picture = pictures.read(Path(path))
        with files.naming(path):
            cells = _cells(picture)
        if picture.mode == "P" and cells[..., 0].size > _PALETTE_COLOURS:
            message = f"{path}: saved with a palette, which makes the refraction coarse; {_MEND}"
            warnings.warn(message, stacklevel=2)
        return Atlas(np.stack([repair.with_colour_past_edge(cell) for cell in cells]))

    @staticmethod
    @functools.cache
    def stock() -> "Atlas":
        return Atlas.load(STOCK_PATH)

    def image(self) -> NDArray[np.uint8]:
        """The grid as one picture, (height, width, 4). Cells run in reading order; spare ones are clear."""
        count, size = self.cells.shape[:2]
        columns, rows = grid(count)
        padded = np.zeros((rows * columns, size, size, 4), np.uint8)
        padded[:count] = self.cells
        return padded.reshape(rows, columns, size, size, 4).swapaxes(1, 2).reshape(rows * size, -1, 4)

    def save(self, path: str | os.PathLike[str], compression: int = 6) -> None:
        """Write the PNG, whole or not at all. `compression` is zlib's level."""
        count = len(self.cells)
        columns, rows = grid(count)
        header = {"version": VERSION, "columns": columns, "rows": rows, "count": count}
        pictures.write_png(Path(path), Image.fromarray(self.image()), CHUNK, json.dumps(header), compression)


def grid(count: int) -> tuple[int, int]:
    """The columns and rows that hold `count` cells."""
    columns = math.ceil(math.sqrt(count))
    return columns, math.ceil(count / columns)


def check_room(count: int, size: int) -> None:
    if count > (room := (pictures.MAX_SIDE // size) ** 2):
        raise ValueError(
            f"{count} shapes are more than the {room} that an atlas holds at {size} pixels each; "
            "lower --size or bake fewer drops"
        )


def encode(
    ray: NDArray[np.floating], light: NDArray[np.floating], shape: NDArray[np.floating]
) -> NDArray[np.uint8]:
    """One cell from the ray's xy (size, size, 2), the share of light and the shape's coverage."""
    channels = np.dstack([(ray + 1) / 2, light, shape])
    return np.asarray(np.rint(np.clip(channels, 0, 1) * 255), np.uint8)


def decode(cell: NDArray[np.uint8]) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
    """The inverse of `encode`."""
    channels = cell.astype(np.float64) / 255
    return channels[..., :2] * 2 - 1, channels[..., 2], channels[..., 3]


def _cells(picture: Image.Image) -> NDArray[np.uint8]:
    stated = _stated_grid(picture.info[CHUNK], *picture.size) if CHUNK in picture.info else None
    if not picture.has_transparency_data:
        raise ValueError(f"not a baked atlas, or saved again without its alpha channel; {_MEND}")
    pixels = np.asarray(picture.convert("RGBA"))
    if stated is None:
        return _cells_without_chunk(pixels)
    size, count = stated
    cells = _split(pixels, size)[:count]
    if (cells[..., :2] == cells[..., 1:3]).all():
        raise ValueError(f"its colours, which held the refraction, were turned to grey; {_MEND}")
    for number, cell in enumerate(cells, 1):
        if cell[..., 3].max() < repair.SOLID:
            raise ValueError(f"cell {number} of {count} holds no shape; {_MEND}")
        if cell[..., 3].min() >= repair.SOLID:
            raise ValueError(f"the alpha channel, which held the shapes, is filled in; {_MEND}")
    return cells


def _stated_grid(text: object, width: int, height: int) -> tuple[int, int]:
    """The size and number of the cells, from the text chunk."""
    try:
        header = dict(json.loads(str(text)))
    except (ValueError, TypeError, RecursionError):
        header = {}
    version, columns, rows, count = (header.get(key, 0) for key in ("version", "columns", "rows", "count"))
    if isinstance(version, int | float) and version > VERSION:
        raise ValueError(
            f"atlas format version {version} is newer than this lensrain reads ({VERSION}); "
            f"upgrade lensrain, or {_MEND} from this release"
        )
    if not all(type(n) is int and n > 0 for n in (version, columns, rows, count)) or count > columns * rows:
        raise ValueError(f"its '{CHUNK}' text chunk is damaged; {_MEND}")
    size = width // columns
    if (width, height) != (size * columns, size * rows) or size < MIN_CELL:
        raise ValueError(
            f"{width}x{height} is no grid of {columns}x{rows} square cells of {MIN_CELL} pixels or more, "
            f"so it was cropped or resized; {_MEND}"
        )
    return size, count


def _cells_without_chunk(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Find the grid from the shapes: the finest one in which every used cell looks baked."""
    common = math.gcd(*pixels.shape[:2])
    for size in (size for size in range(MIN_CELL, common + 1) if common % size == 0):
        cells = _split(pixels, size)
        used = cells[..., 3].max(axis=(1, 2)) >= repair.SOLID
        count = int(used.sum())
        if count and used[:count].all() and all(map(repair.looks_baked, cells[:count])):
            return cells[:count]
    raise ValueError(
        f"not a baked atlas: it has no '{CHUNK}' text chunk, and its pixels are no grid of baked drops; "
        "run lensrain-bake on your masks and use what it writes"
    )


def _split(pixels: NDArray[np.uint8], size: int) -> NDArray[np.uint8]:
    return pixels.reshape(len(pixels) // size, size, -1, size, 4).swapaxes(1, 2).reshape(-1, size, size, 4)
