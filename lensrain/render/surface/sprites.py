"""From drops and rivulets to quads: the twin of shaders/lens/sprite.glsl, whose comments explain it."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...profiles import Profile
from ...water import appearance
from ...water.appearance import SeenDrops, SeenSegments
from ...water.simulation import Water
from .. import budget
from ..constants import FAINTEST_RIVULET, HALF_AVERAGED, MAX_MITRE, MAX_TAPER, RIVULET_RELIEF, THIN_RIVULET
from ..defocus.cells import Floats
from ..defocus.defocus_atlas import DefocusAtlas
from ..options import RIVULET_PER_SPECK, RenderOptions

Row = NDArray[np.floating[Any]]


class SpriteTable(NamedTuple):
    """A table has one row a field, in this order."""

    x: Row  # In frame heights from the frame's centre.
    y: Row
    heading_x: Row
    heading_y: Row
    half_width: Row
    half_length: Row
    taper: Row  # How much wider than its middle its head is, and narrower its tail.
    tail_mitre: Row  # The slant of each end, so that two lengths of rivulet meet edge to edge.
    head_mitre: Row
    opacity: Row
    tail_fade: Row  # A limit on that at each end, which fades a rivulet into its runner.
    head_fade: Row
    level: Row  # These two pick its tile. A rivulet's shape is the one after the atlas's last.
    shape: Row
    wet_width: Row  # The share of the tile that its quad shows. Negative: mirrored.
    wet_length: Row
    slope_across: Row  # These scale the baked offsets.
    slope_along: Row  # 0 for a rivulet.
    rim: Row  # The share of the baked loss of light that it has.
    sharpness: Row  # Its radius, in blur radii.
    averaged: Row  # How far the blur has made it one flat disc.


def table_for(water: Water, options: RenderOptions, blur: float) -> Floats:
    profile, aspect, finest = water.profile, water.glass.aspect, options.quality.finest_radius(water.profile)
    drops = appearance.drops(water)
    if finest:
        (kept,) = (water.drops.current.drawn_radius.take(drops.column) > finest).nonzero()
        drops = SeenDrops._make(field.take(kept) for field in drops)
    table = _of_drops(drops, options.atlas, profile, aspect, blur)
    if water.rivulets.current.count:
        segments = appearance.segments(water, max(FAINTEST_RIVULET * blur, RIVULET_PER_SPECK * finest))
        rivulets = _of_segments(segments, options.atlas, profile, aspect, blur)
        table = np.hstack([table, rivulets.compress(segments.clear_of_head.max(axis=0) > 0, axis=1)])
    each = SpriteTable(*table)
    area = each.half_width * each.half_length * (4 / aspect)
    if area.sum() <= budget.MAX_PIXELS:
        return table
    return table.compress(budget.most_visible(area, each.opacity, budget.MAX_PIXELS), axis=1)


def _fit(blur_share: Row, in_tile: Row) -> Row:
    """A tile has only about the right blur. Scaled by this, its size does not jump from level to level.

    What shows as its size is the drop's outline, or the blur's disc if that is larger.
    """
    return np.where(blur_share < 0.5, (1 - blur_share) / (1 - in_tile), blur_share / in_tile)


def _of_drops(drops: SeenDrops, atlas: DefocusAtlas, profile: Profile, aspect: float, blur: float) -> Floats:
    shape, mirror = atlas.shapes(drops.shape)
    cell, lengthen = drops.radius / atlas.fill.take(shape), np.sqrt(drops.stretch)
    half_width, unsmeared = cell / lengthen + blur, cell * lengthen + blur
    half_length = unsmeared + drops.smear / 2
    blur_share = blur / half_width
    level, (wet_width, wet_length) = atlas.tile(blur_share, atlas.wet.T.take(shape, axis=1))
    fit = _fit(blur_share, atlas.blurs.take(level))
    sharpness, exposed = drops.radius / blur, unsmeared / half_length
    averaged = 1 / (1 + (sharpness / HALF_AVERAGED) ** 2)
    slope = drops.relief * (1 - averaged)
    sprites = SpriteTable(
        x=drops.centre.real - aspect / 2,
        y=drops.centre.imag - 0.5,
        heading_x=drops.heading.real,
        heading_y=drops.heading.imag,
        half_width=half_width * wet_width * fit,
        half_length=half_length * wet_length * fit,
        taper=(MAX_TAPER - MAX_TAPER / drops.stretch) * (1 - blur_share),
        tail_mitre=(none := np.zeros(len(shape))),
        head_mitre=none,
        opacity=drops.opacity * np.minimum(sharpness * sharpness, 1),
        tail_fade=(whole := none + 1),
        head_fade=whole,
        level=level.astype(float),
        shape=shape.astype(float),
        wet_width=wet_width * mirror,
        wet_length=wet_length,
        # The same water over a longer footprint lies flatter.
        slope_across=slope * mirror / np.sqrt(lengthen),
        slope_along=slope * exposed / lengthen,
        rim=profile.rim * drops.relief * drops.relief * exposed / lengthen,
        sharpness=sharpness,
        averaged=averaged,
    )
    return np.array(sprites, np.float32)


def _of_segments(
    segments: SeenSegments, atlas: DefocusAtlas, profile: Profile, aspect: float, blur: float
) -> Floats:
    """A segment is the middle row of the atlas's first shape, drawn out along its length."""
    (tail, head), radius = segments.position, (segments.half_width[0] + segments.half_width[1]) / 2
    centre, length = (tail + head) / 2, np.abs(head - tail)
    heading = (head - tail) / length
    turns = segments.tangent * heading.conj()
    square_on = np.maximum(turns.real, 1 / math.hypot(1, MAX_MITRE))
    tail_mitre, head_mitre = turns.imag / square_on
    tail_width, head_width = (segments.half_width / atlas.fill[0] + blur) * square_on
    half_width, sharpness = (tail_width + head_width) / 2, radius / blur
    none = np.zeros(len(radius))
    blur_share = blur / (radius / atlas.fill[0] + blur)
    level, _ = atlas.tile(blur_share, none)
    sprites = SpriteTable(
        x=centre.real - aspect / 2,
        y=centre.imag - 0.5,
        heading_x=heading.real,
        heading_y=heading.imag,
        half_width=half_width * _fit(blur_share, atlas.blurs.take(level)),
        half_length=length / 2,
        taper=head_width / half_width - 1,
        tail_mitre=tail_mitre,
        head_mitre=head_mitre,
        opacity=np.minimum((sharpness - FAINTEST_RIVULET) / (1 - FAINTEST_RIVULET), 1),
        tail_fade=segments.clear_of_head[0],
        head_fade=segments.clear_of_head[1],
        level=level.astype(float),
        shape=none + len(atlas.fill),
        wet_width=none + 1,  # All of it, so that neighbours match in width.
        wet_length=none,
        slope_across=RIVULET_RELIEF * sharpness / (sharpness + THIN_RIVULET),
        slope_along=none,
        rim=none + profile.rim * RIVULET_RELIEF**4,
        sharpness=sharpness,
        averaged=none,
    )
    return np.array(sprites, np.float32)
