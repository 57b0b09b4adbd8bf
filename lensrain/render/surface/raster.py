"""From sprites to the water at each point of a lattice: read their tiles, and join them where they overlap.

The twin of shaders/lens/sprite.frag.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...water.arrays import Indices
from ..constants import MAX_DEPTH, SOLID, SPHERE_DEPTH, WATER_INDEX
from ..defocus.cells import Floats
from ..optics import Optics
from . import tiles
from .lattice import Lattice
from .quads import Points, Quads, counts_within
from .shading import ray_through
from .sprites import Row, SpriteTable

FAINTEST = 0.015  # Water that is less opaque than this is not worth drawing.
BAND_POINTS = 80_000  # The frame is worked out in bands of about this many, which bounds the memory used.


class Wet(NamedTuple):
    """The water at some points. Where sprites overlap a point comes up again, and its last entry counts."""

    point: Indices  # In the lattice, row after row.
    place: Floats  # Rows of x and y, in frame heights from the frame's centre.
    alpha: Floats
    form: Floats  # Rows of the offset's x and y, the share of light lost, and depth.


def bands(table: Floats, lattice: Lattice, recipe: tiles.Recipe, optics: Optics) -> Iterator[Wet]:
    """The water, a band of rows at a time."""
    (width, height), sprites = lattice.size, SpriteTable(*table)
    found = tiles.store.find(recipe, sprites.level.astype(int), sprites.shape.astype(int))
    quads = Quads.of(sprites, lattice)
    area = float((sprites.half_width * sprites.half_length).clip(0, 1).sum()) * 4 / lattice.step**2
    count = min(int(area) // BAND_POINTS + 1, height)
    for top, bottom in itertools.pairwise(height * nth // count for nth in range(count + 1)):
        wet = _read(sprites, found, quads.points(width, top, bottom), lattice, optics.slant)
        _join(wet, width * height, optics.joining)
        yield wet


def _read(sprite: SpriteTable, found: tiles.Tiles, points: Points, lattice: Lattice, slant: float) -> Wet:
    point, at, counts = points

    def each(values: Row) -> Floats:
        """From a value for each sprite to one for each of its points."""
        return values.repeat(counts, axis=-1)

    across, along = at
    across /= (1 + each(sprite.taper) * along).clip(0.01, 2)
    shown = np.array([sprite.wet_width, sprite.wet_length])
    texel = found.read(at, shown, counts, point)

    fade_slope = (sprite.head_fade - sprite.tail_fade) / 510
    alpha = each(fade_slope) * along
    alpha += each(sprite.tail_fade / 255 + fade_slope)
    np.minimum(alpha, each(sprite.opacity / 255), out=alpha)
    alpha *= texel["cover"].astype(np.float32)

    # The corners of a quad are dry.
    (wet,) = (alpha > FAINTEST).nonzero()
    counts = counts_within(wet.searchsorted(counts.cumsum()))
    point, alpha, texel = (values.take(wet, mode="wrap") for values in (point, alpha, texel))
    form = np.empty((4, len(wet)), np.float32)
    offset, lost, depth = form[:2], form[2], form[3]
    depth[:] = texel["inward"]
    depth *= each(sprite.sharpness.clip(0, MAX_DEPTH) / 255)
    depth.clip(1, MAX_DEPTH, out=depth)

    # The tile's two axes, each as x and y in the frame.
    axes = np.array([[sprite.heading_y, -sprite.heading_x], [sprite.heading_x, sprite.heading_y]])
    if slant:
        ray = ray_through(np.array([sprite.x, sprite.y])) * (slant * np.sign(sprite.slope_along))
        inside = each((axes[:, 0] * ray[0] + axes[:, 1] * ray[1]) / WATER_INDEX)
        at = _slanted(at.take(wet, axis=1), inside, each(sprite.sharpness / (sprite.sharpness + 1)))
        cover, texel = texel["cover"].astype(np.float32), found.read(at, shown, counts, point)
        lost[:] = (texel["cover"].astype(np.float32) / cover * texel["through"]).clip(0, 255)
    else:
        lost[:] = texel["through"]
    lost *= each(sprite.rim / -255)
    lost += each(sprite.rim - sprite.averaged)

    axes *= np.array([[sprite.slope_across], [sprite.slope_along]]) / tiles.OFFSET_STEPS
    np.multiply(each(axes[0]), texel["across"].astype(np.float32), out=offset)
    offset += each(axes[1]) * texel["along"].astype(np.float32)
    if slant:
        offset += each(ray * (1 / WATER_INDEX - 1))
    return Wet(point.astype(np.intp), lattice.place(point), alpha, form)


def _slanted(at: Floats, inside: Floats, fill: Floats) -> Floats:
    """A slanting ray meets the same pattern, centred where it points at the centre of the drop's sphere."""
    across, along = at * inside
    return np.asarray((at - inside * (fill * (SPHERE_DEPTH + 0.5 * (across + along)))).clip(-1, 1))


def _join(wet: Wet, size: int, joining: float) -> None:
    """Make the last entry for each point the mean of all. The deep middle of one outweighs another's edge."""
    point, _, alpha, form = wet
    lasts, nth = np.empty(size, np.int32), np.arange(len(point), dtype=np.int32)
    lasts[point] = nth
    last: NDArray[np.int32] = lasts.take(point, mode="wrap")
    (earlier,) = (last != nth).nonzero()
    joined = last.take(earlier).astype(np.intp)

    # Only solid water may weigh more than it covers.
    deeper = (form[3] - 1) * (alpha > SOLID[0]).astype(np.float32)
    weight = alpha * (1 + deeper) * (1 + deeper * joining)
    share = weight.take(earlier)
    np.add.at(weight, joined, share)
    share /= weight.take(joined)
    change = (form.take(earlier, axis=1) - form.take(joined, axis=1)) * share
    for values, added in zip((*form, alpha), (*change, alpha.take(earlier)), strict=True):
        np.add.at(values, joined, added)
    alpha.clip(0, 1, out=alpha)
