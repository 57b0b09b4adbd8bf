"""From sprites to the water at each point of a lattice: read their tiles, and join them where they overlap.

The twin of shaders/lens/sprite.frag.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...water.arrays import Indices
from ..cells import Floats
from ..constants import MAX_DEPTH, SOLID, SPHERE_DEPTH, WATER_INDEX
from ..optics import Optics
from . import tiles
from .lattice import Lattice
from .quads import Points, Quads
from .shading import ray_through
from .sprites import Row, SpriteTable

FAINTEST = 0.015  # Water that is less opaque than this is not worth drawing.
BAND_POINTS = 80_000  # The frame is worked out in bands of about this many, which bounds the memory used.


class Wet(NamedTuple):
    """The water at some points. Where sprites overlap a point comes up again, and its last entry counts."""

    point: Indices  # In the lattice, row after row.
    place: Floats  # Rows of x and y, in frame heights from the frame's centre.
    alpha: Floats
    offset: Floats  # Rows of x and y.
    lost: Floats
    depth: Floats


def bands(table: Floats, lattice: Lattice, recipe: tiles.Recipe, optics: Optics) -> Iterator[Wet]:
    """The water, a band of rows at a time."""
    (width, height), sprites = lattice.size, SpriteTable(*table)
    found = tiles.store.find(recipe, sprites.level.astype(int), sprites.shape.astype(int))
    quads = Quads.of(sprites, lattice)
    area = np.minimum(sprites.half_width * sprites.half_length * (4 / lattice.step**2), width * height).sum()
    count = min(int(area) // BAND_POINTS + 1, height)
    for top, bottom in itertools.pairwise(height * nth // count for nth in range(count + 1)):
        some = (np.minimum(quads.rows[1], bottom) > np.maximum(quads.rows[0], top)).nonzero()[0]
        if len(some):
            points = quads.only(some).points(width, top, bottom)
            wet = _read(
                SpriteTable(*table.take(some, axis=1)), found.only(some), points, lattice, optics.slant
            )
            _join(wet, wet.point - top * width, width * (bottom - top), optics.joining)
            yield wet


def _read(sprite: SpriteTable, found: tiles.Tiles, points: Points, lattice: Lattice, slant: float) -> Wet:
    point, across, along, counts = points

    def each(values: Row) -> Floats:
        """From a value for each sprite to one for each of its points."""
        return values.repeat(counts, axis=-1)

    across /= (1 + each(sprite.taper) * along).clip(0.01, 2)
    texel = found.read(across * each(sprite.wet_width), along * each(sprite.wet_length), counts, point)

    fade_slope = (sprite.head_fade - sprite.tail_fade) / 2
    fade = each(sprite.tail_fade + fade_slope) + each(fade_slope) * along
    alpha = np.minimum(fade, each(sprite.opacity)) * _share(texel["cover"])

    # The corners of a quad are dry.
    (wet,) = (alpha > FAINTEST).nonzero()
    counts = wet.searchsorted(counts.cumsum())
    counts[1:] -= counts[:-1].copy()
    point, alpha, texel = point.take(wet), alpha.take(wet), texel.take(wet)
    depth = each(np.minimum(sprite.sharpness, MAX_DEPTH) / 255) * texel["inward"].astype(np.float32)

    if slant:
        ray = ray_through(np.array([sprite.x, sprite.y])) * slant * (sprite.slope_along > 0)
        across, along = _slanted(np.array([across.take(wet), along.take(wet)]), sprite, ray, counts)
        cover = _share(texel["cover"])
        texel = found.read(across * each(sprite.wet_width), along * each(sprite.wet_length), counts, point)
        through = np.minimum(_share(texel["through"]) * _share(texel["cover"]) / cover, 1)
    else:
        through = _share(texel["through"])
    lost = (1 - through) * each(sprite.rim) - each(sprite.averaged)

    # From the tile's axes to the frame's.
    x, y = sprite.heading_x / tiles.OFFSET_STEPS, sprite.heading_y / tiles.OFFSET_STEPS
    offset = each(np.array([y, -x]) * sprite.slope_across) * texel["across"].astype(np.float32)
    offset += each(np.array([x, y]) * sprite.slope_along) * texel["along"].astype(np.float32)
    if slant:
        offset += each(ray * (1 / WATER_INDEX - 1))
    return Wet(point.astype(np.intp), lattice.place(point), alpha, offset, lost, depth.clip(1, MAX_DEPTH))


def _slanted(at: Floats, sprite: SpriteTable, ray: Row, counts: Indices) -> Floats:
    """A slanting ray meets the same pattern, centred where it points at the centre of the drop's sphere."""
    x, y = sprite.heading_x, sprite.heading_y
    inside = (np.array([ray[0] * y - ray[1] * x, ray[0] * x + ray[1] * y]) / WATER_INDEX).repeat(counts, -1)
    fill = (sprite.sharpness / (sprite.sharpness + 1)).repeat(counts)
    return np.asarray((at - inside * (fill * (SPHERE_DEPTH + 0.5 * (at * inside).sum(axis=0)))).clip(-1, 1))


def _share(levels: tiles.Texels) -> Floats:
    return levels.astype(np.float32) * np.float32(1 / 255)


def _join(wet: Wet, points: Indices, size: int, joining: float) -> None:
    """Make the last entry for each point the mean of all. The deep middle of one outweighs another's edge."""
    lasts, nth = np.empty(size, np.int32), np.arange(len(points), dtype=np.int32)
    lasts[points] = nth
    last = lasts.take(points)
    earlier = (last != nth).nonzero()[0]
    last = last.take(earlier).astype(np.intp)

    # Only solid water may weigh more than it covers.
    deeper = (wet.depth - 1) * (wet.alpha > SOLID[0]).astype(np.float32)
    weight = wet.alpha * (1 + deeper) * (1 + deeper * joining)
    share = weight.take(earlier)
    np.add.at(weight, last, share)
    share /= weight.take(last)
    for values in (*wet.offset, wet.lost, wet.depth):
        np.add.at(values, last, (values.take(earlier) - values.take(last)) * share)
    np.add.at(wet.alpha, last, wet.alpha.take(earlier))
    wet.alpha.clip(0, 1, out=wet.alpha)
