"""Sprites into a water map that has only its wet points: sprite.vert, and sprite.frag with TO_MAP."""

import numpy as np

from ...water.arrays import Indices, runs
from ..cells import Floats
from ..constants import MAX_DEPTH, RIM_STORED, SOLID, SPHERE_DEPTH, WATER_INDEX
from ..defocus_atlas import DefocusAtlas
from ..optics import Optics
from .lattice import Lattice
from .shading import ray_through
from .sprites import SpriteTable

_LEAST_WEIGHT = 1 / 512
_FINE_TILE = 2.0  # Texels between samples.
_BATCH_SAMPLES = 8000  # Few enough to stay in the processor's cache.


def sample_count(table: Floats, lattice: Lattice) -> int:
    return int(_boxes(table, lattice)[1].prod(axis=0).sum())


def joined(table: Floats, lattice: Lattice, atlas: DefocusAtlas, optics: Optics) -> tuple[Indices, Floats]:
    """The wet points' flat indices, and rows of their offsets, lost light and 1, each times a weight."""
    corner, extent = _boxes(table, lattice)
    ends = (np.diff(extent.prod(axis=0).cumsum() // _BATCH_SAMPLES).nonzero()[0] + 1).tolist()
    batches = [
        _rasterised(table[:, some], corner[:, some], extent[:, some], lattice, atlas, optics)
        for some in map(slice, [0, *ends], [*ends, None])
    ]
    points, values = np.concatenate([at for at, _ in batches]), np.hstack([value for _, value in batches])
    # Of the samples at one point, whichever is written last stands for them all.
    owners, nth = np.empty(lattice.size[0] * lattice.size[1], np.int32), np.arange(len(points))
    owners[points] = nth
    owner = owners.take(points)
    own, others = (owner == nth).nonzero()[0], (owner != nth).nonzero()[0]
    for row in values:
        np.add.at(row, owner[others], row[others])
    return points.take(own), values.take(own, axis=1)


def _boxes(table: Floats, lattice: Lattice) -> tuple[Indices, Indices]:
    """The first point and the number of points, across and down, of the box around each sprite."""
    sprites, frame = SpriteTable(*table), np.array(lattice.frame)[:, None]
    centre, reach = np.array([sprites.x, sprites.y]) * frame[1] + (frame - 1) / 2, sprites.reach() * frame[1]
    low, high = np.ceil(np.array([centre - reach, centre + reach]) / lattice.spacing)
    low, high = (side.clip(0, np.array(lattice.size)[:, None]).astype(np.intp) for side in (low, high))
    return low, high - low


def _rasterised(
    table: Floats, corner: Indices, extent: Indices, lattice: Lattice, atlas: DefocusAtlas, optics: Optics
) -> tuple[Indices, Floats]:
    of_line, nth = runs(extent[1])
    line, step = runs(extent[0].take(of_line))
    column, row = corner[0].take(of_line).take(line) + step, (corner[1].take(of_line) + nth).take(line)
    each = table.repeat(extent[0] * extent[1], axis=1)
    at = _in_quad(SpriteTable(*each), lattice.place(column, row))
    inside = (np.maximum(*np.abs(at)) < 1).nonzero()[0]
    # A tile is already blurred, so with several of its texels between two samples the nearest will do.
    sprites = SpriteTable(*table)
    texels = np.abs(sprites.tile_half_width) * atlas.texels.shape[1]
    filtered = bool((texels * lattice.spacing < _FINE_TILE * sprites.half_width * lattice.frame[1]).any())
    values = _water(SpriteTable(*each.take(inside, axis=1)), at.take(inside, axis=1), atlas, optics, filtered)
    wet = (values[3] > _LEAST_WEIGHT).nonzero()[0]
    return (row * lattice.size[0] + column).take(inside.take(wet)), values.take(wet, axis=1)


def _in_quad(sprite: SpriteTable, place: Floats) -> Floats:
    """How far across and along its quad each place is, from -1 to 1."""
    aside, ahead = _on_axes(sprite, place - np.array([sprite.x, sprite.y]))
    tail = aside * sprite.tail_mitre - sprite.half_length
    head = aside * sprite.head_mitre + sprite.half_length
    along = 2 * (ahead - tail) / np.maximum(head - tail, 1e-9) - 1
    return np.array([aside / np.maximum(sprite.half_width * (1 + sprite.taper * along), 1e-9), along])


def _water(sprite: SpriteTable, at: Floats, atlas: DefocusAtlas, optics: Optics, filtered: bool) -> Floats:
    baked = _baked(sprite, at, atlas, filtered)
    stored, through, coverage = baked[:2] * 2 - 1, baked[2], baked[3]
    solid = ((coverage - SOLID[0]) / (SOLID[1] - SOLID[0])).clip(0, 1) * (sprite.opacity >= SOLID[1])
    inward = (1 - np.sqrt((stored * stored).sum(axis=0)) / RIM_STORED) * solid
    depth = np.maximum(np.minimum(sprite.sharpness, MAX_DEPTH) * inward, 1)
    turn: Floats | float = 0.0
    if optics.slant:
        ray = ray_through(np.array([sprite.x, sprite.y])) * optics.slant * (sprite.slope_along > 0)
        inside = _on_axes(sprite, ray) / WATER_INDEX
        inside[0] *= np.sign(sprite.tile_half_width)
        fill = sprite.sharpness / (sprite.sharpness + 1)
        skew = inside * (fill * (SPHERE_DEPTH + 0.5 * (at * inside).sum(axis=0)))
        moved = _baked(sprite, (at - skew).clip(-1, 1), atlas, filtered)
        stored, through = moved[:2] * 2 - 1, np.minimum(moved[2] * moved[3] / np.maximum(coverage, 0.002), 1)
        turn = np.asarray(ray * (1 / WATER_INDEX - 1))

    own = stored * (optics.curve[0] + optics.curve[1] * stored * stored)
    sideways, forward = own * (sprite.slope_across, sprite.slope_along)
    x, y = sprite.heading_x, sprite.heading_y
    offset = np.array([sideways * y + forward * x, forward * y - sideways * x]) + turn
    fade = sprite.tail_fade + (sprite.head_fade - sprite.tail_fade) * (at[1] / 2 + 0.5)
    weight = coverage * fade.clip(0, sprite.opacity) * depth * (1 + (depth - 1) * optics.joining)
    return np.asarray(np.array([*offset, sprite.rim * (1 - through), np.ones_like(weight)]) * weight)


def _on_axes(sprite: SpriteTable, vector: Floats) -> Floats:
    (x, y), ahead_x, ahead_y = vector, sprite.heading_x, sprite.heading_y
    return np.array([x * ahead_y - y * ahead_x, x * ahead_x + y * ahead_y])


def _baked(sprite: SpriteTable, at: Floats, atlas: DefocusAtlas, filtered: bool) -> Floats:
    """Rows of the atlas's four channels. A tile's gutter keeps every tap within the atlas."""
    s = (sprite.tile_x + at[0] * sprite.tile_half_width) * atlas.texels.shape[1]
    t = (sprite.tile_y + at[1] * sprite.tile_half_height) * atlas.texels.shape[0]
    words, width = atlas.texels.view(np.uint32).ravel(), atlas.texels.shape[1]
    if not filtered:
        nearest = words.take(t.astype(np.intp) * width + s.astype(np.intp), mode="clip")
        return np.asarray(nearest.view(np.uint8).reshape(-1, 4).T.astype(np.float32, order="C") / 255)
    column, row = np.floor(s - 0.5), np.floor(t - 0.5)
    right, lower = s - 0.5 - column, t - 0.5 - row
    first = row.astype(np.intp) * width + column.astype(np.intp)
    a, b, c, d = (
        words.take(first + step, mode="clip").view(np.uint8).reshape(-1, 4).T.astype(np.float32, order="C")
        for step in (0, 1, width, width + 1)
    )
    top = a + (b - a) * right
    return np.asarray((top + (c + (d - c) * right - top) * lower) * np.float32(1 / 255))
