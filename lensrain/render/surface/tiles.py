"""The baked tiles: each shape at each level of blur, decoded, and fine enough to be read with no filter.

A tile is in its drop's own axes, so one serves every size, place and heading, and none goes in steps.
Tiles are baked when first needed, into one store that the whole process shares.
"""

import threading
import weakref
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...water.arrays import Indices
from ..constants import ATLAS_WIDTH, BLUR_LEVELS, CLEAR_RIVULET, RIM_STORED, SOLID, TILE_GUTTER
from ..defocus.cells import Floats
from ..defocus.defocus_atlas import DefocusAtlas
from ..optics import Optics

STORE_BYTES = 60_000_000  # When the store is full, it is emptied. A float32 can count all its texels.
PREPARED_BYTES = 8_000_000  # For each camera. Those left out are the largest tiles, which few drops need.
# The texels across the blur's radius. From this radius on, in frame heights, it spans several pixels.
SHARP_TEXELS, BLURRED_TEXELS, WIDE_BLUR = 2, 6, 0.0025
LEAST_SIDE, MOST_SIDE = 20, 256
BATCH_TEXELS = MOST_SIDE**2  # No more are baked at once, which bounds the memory that baking takes.
MARGIN = 1  # Texels around a tile that rounding may reach.

OFFSET_STEPS = 32767
TEXEL = np.dtype(
    [
        ("across", np.int16),  # The offset, in OFFSET_STEPS.
        ("along", np.int16),
        ("cover", np.uint8),
        ("through", np.uint8),  # The share of light that total reflection leaves.
        ("inward", np.uint8),  # From 0 at the rim to 255 in the middle.
        ("unused", np.uint8),
    ]
)

Texels = NDArray[np.void]


class Recipe(NamedTuple):
    """What decides a tile, besides its level and its shape."""

    atlas: DefocusAtlas
    curve: tuple[float, float]
    texels_per_blur: int

    @classmethod
    def of(cls, atlas: DefocusAtlas, optics: Optics, blur: float) -> Self:
        return cls(atlas, optics.curve, SHARP_TEXELS if blur < WIDE_BLUR else BLURRED_TEXELS)


class Tiles(NamedTuple):
    """The tile of each of some sprites."""

    texels: Texels  # The whole store.
    centre: Floats  # The index of the texel that has the tile's middle at its top left corner.
    side: Floats

    def read(self, at: Floats, shown: Floats, counts: Indices, point: NDArray[np.int32]) -> Texels:
        """The texels at places from -1 to 1 over the share `shown`. Each sprite has `counts` in turn.

        Each point of the lattice rounds in its own way. Otherwise all of a slow drop's might step at once.
        """
        texel = (shown * (self.side / 2 - MARGIN)).repeat(counts, axis=1)
        texel *= at
        texel += (point * 3 & 7).astype(np.float32) * np.float32(1 / 8) - np.float32(7 / 16)
        right, index = np.floor(texel, out=texel)
        index *= self.side.repeat(counts)
        index += right
        index += self.centre.repeat(counts)
        return np.asarray(self.texels.take(index.astype(np.int32), mode="clip"))


def shape_count(atlas: DefocusAtlas) -> int:
    """The last is a rivulet's: the first again, with a middle through which the sharp scene shows."""
    return len(atlas.fill) + 1


def sides(recipe: Recipe) -> Indices:
    """The side of each level's tiles. All of an atlas's tiles fit in the store at once."""
    wanted = (2 * recipe.texels_per_blur / recipe.atlas.blurs).astype(np.intp) // 2 * 2
    room = STORE_BYTES // (shape_count(recipe.atlas) * TEXEL.itemsize)
    most = MOST_SIDE
    while (wanted.clip(LEAST_SIDE, most) ** 2).sum() > room and most > LEAST_SIDE:
        most -= 16
    return np.asarray(wanted.clip(LEAST_SIDE, max(most, LEAST_SIDE)))


def bake(recipe: Recipe, level: int, shapes: Indices, side: int) -> Texels:
    """Some shapes' tiles at one level."""
    atlas, curve, _ = recipe
    first, top, old_side = atlas.levels[level, :3].astype(int).tolist()
    rows, columns = np.divmod(first + shapes % len(atlas.fill), int(ATLAS_WIDTH // old_side))
    corners = zip(top + rows * old_side, columns * old_side, strict=True)
    stored = np.array([atlas.texels[y : y + old_side, x : x + old_side] for y, x in corners])
    x, y, through, cover = _enlarged(stored.transpose(3, 0, 1, 2) / np.float32(255), side)

    x, y = 2 * x - 1, 2 * y - 1
    solid = ((cover - SOLID[0]) / (SOLID[1] - SOLID[0])).clip(0, 1)
    inward = np.maximum(1 - np.sqrt(x * x + y * y) / RIM_STORED, 0) * solid
    is_rivulet = shapes == len(atlas.fill)
    cover[is_rivulet] *= 1 - CLEAR_RIVULET * np.minimum(2 * inward[is_rivulet], 1)
    tiles = np.zeros(x.shape, TEXEL)
    tiles["across"] = x * (curve[0] + curve[1] * x * x) * OFFSET_STEPS
    tiles["along"] = y * (curve[0] + curve[1] * y * y) * OFFSET_STEPS
    tiles["cover"] = cover * 255 + 0.5
    tiles["through"] = through * 255 + 0.5
    tiles["inward"] = inward * 255 + 0.5
    return tiles


def _enlarged(pictures: Floats, side: int) -> Floats:
    """Filtered as OpenGL would, with the atlas's gutter turned into a tile's margin."""
    old_half = pictures.shape[-1] / 2
    from_centre = (np.arange(side, dtype=np.float32) + 0.5 - side / 2) / (side / 2 - MARGIN)
    at = (from_centre * (old_half - TILE_GUTTER) + old_half - 0.5).clip(0, 2 * old_half - 1.001)
    before, share = at.astype(np.intp), (at % 1)[:, None]
    for _ in range(2):
        pictures = pictures.swapaxes(-1, -2)
        low, high = pictures.take(before, axis=-2), pictures.take(before + 1, axis=-2)
        pictures = low + (high - low) * share
    return pictures


class _Index(NamedTuple):
    starts: Indices  # For each level and shape: where its tile starts in the store, or -1.
    sides: Indices


class TileStore:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._texels: Texels = np.empty(0, TEXEL)
        self._used = 0
        self._indexes: weakref.WeakKeyDictionary[DefocusAtlas, dict[object, _Index]]
        self._indexes = weakref.WeakKeyDictionary()

    def find(self, recipe: Recipe, levels: Indices, shapes: Indices) -> Tiles:
        """It bakes any that it lacks."""
        count = shape_count(recipe.atlas)
        tiles = levels * count + shapes
        with self._lock:
            starts, side = self._index_for(recipe)
            missing = tiles[starts.take(tiles) < 0]
            if len(missing):
                missing = np.unique(missing)
                if self._used + (side[missing // count] ** 2).sum() > len(self._texels):
                    self._empty()
                    starts, missing = self._index_for(recipe).starts, np.unique(tiles)
                for level in np.unique(missing // count).tolist():
                    own, batch = missing[missing // count == level], BATCH_TEXELS // side[level] ** 2
                    for first in range(0, len(own), batch):
                        some = own[first : first + batch]
                        starts[some] = self._add(bake(recipe, level, some % count, int(side[level])))
            side = side.take(levels)
            centre = starts.take(tiles) + (side + 1) * (side // 2)
            return Tiles(self._texels, centre.astype(np.float32), side.astype(np.float32))

    def prepare(self, recipe: Recipe, least_blur: float) -> None:
        """Bake each shape at the levels from this blur up."""
        count = shape_count(recipe.atlas)
        bytes_from_here = (sides(recipe)[::-1] ** 2).cumsum()[::-1] * (count * TEXEL.itemsize)
        (levels,) = ((recipe.atlas.blurs >= least_blur) & (bytes_from_here <= PREPARED_BYTES)).nonzero()
        self.find(recipe, levels.repeat(count), np.tile(np.arange(count), len(levels)))

    def _index_for(self, recipe: Recipe) -> _Index:
        indexes, settings = self._indexes.setdefault(recipe.atlas, {}), recipe[1:]
        if settings not in indexes:
            indexes[settings] = _Index(np.full(BLUR_LEVELS * shape_count(recipe.atlas), -1), sides(recipe))
        return indexes[settings]

    def _add(self, tiles: Texels) -> Indices:
        start, self._used = self._used, self._used + tiles.size
        self._texels[start : self._used].view(np.uint64)[:] = tiles.view(np.uint64).ravel()
        return np.arange(start, self._used, tiles[0].size)

    def _empty(self) -> None:
        """Into new memory, since another thread may still be drawing from the old."""
        del self._texels
        self._texels, self._used = np.empty(STORE_BYTES // TEXEL.itemsize, TEXEL), 0
        self._indexes.clear()


store = TileStore()
