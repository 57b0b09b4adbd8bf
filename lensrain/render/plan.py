"""How to draw one frame's water, for either renderer.

Separate sprites go straight to the frame, as in MotoGP. Drops that touch go through the water map, which
joins them. A blurred crowd goes through it whole, since the map then needs far fewer rows than the frame.
"""

import math
from typing import NamedTuple

import numpy as np

from ..water import appearance
from ..water.appearance import SeenDrops
from ..water.arrays import Indices, Mask, Reals
from ..water.contacts import near_pairs
from ..water.simulation import Water
from . import sprites
from .cells import Floats
from .defocus_atlas import DefocusAtlas
from .sprites import Sprites

ROWS_PER_BLUR = 0.85  # The blur's radius, in rows of the layer.
MIST_ROWS, LEAST_ROWS, FILM_ROWS, ROW_STEP = 120, 180, 240, 60
FULL_ROWS = 0.8  # A layer this near the frame's height would cost more than it saves.
CROWD_AREA = 0.4  # In frames.
# The radius from which two drops' outlines are seen to cross: in blur radii, and at least.
SEEN_OUTLINE, LEAST_OUTLINE = 3.0, 0.005
ALL_PAIRS = 64  # Up to this many drops, testing all pairs is the quicker search.
# The most that quads may cover, in frames of pixels and in frames. Past that the least visible are left out.
MAX_PIXELS, MAX_OVERDRAW = 3.5, 12.0


class Plan(NamedTuple):
    table: Floats  # The rows of `Sprites`: those of the map, then the rest from back to front.
    joined: int  # How many go through the map.
    crowded: bool  # All do, and the map is refracted into the layer.
    rows: int  # The height of the layer, which holds mist, film and a crowd. 0: there is none.
    blur: float  # That of the aperture alone.
    sprite_blur: float  # With a pixel's.


def plan_for(water: Water, atlas: DefocusAtlas, height: int, *, can_join: bool = True) -> Plan:
    profile, aspect, blur = water.profile, water.glass.aspect, appearance.blur(water)
    drops, can_join = appearance.drops(water), can_join and bool(profile.joining)
    coat_rows = coating_rows(water)
    # In steps, so that a zoom does not resize the layer on every frame.
    rows = max(math.ceil(ROWS_PER_BLUR / max(blur, 1e-6) / ROW_STEP) * ROW_STEP, LEAST_ROWS, coat_rows)
    reach = drops.radius + blur
    crowded = (
        can_join
        and rows < FULL_ROWS * height
        and (coat_rows > 0 or 4 * float(np.add.reduce(reach * reach)) > CROWD_AREA * aspect)
    )
    sprite_blur = sprites.with_pixel(blur, rows if crowded else height)
    table = sprites.of_drops(drops, atlas, profile, aspect, sprite_blur)
    joined = under_threads = table.shape[1]
    if not crowded:
        order, joined, under_threads = drawing_order(drops, sprite_blur, can_join)
        table = table.take(order, axis=1)
    if water.rivulets.current.count:
        threads = sprites.of_threads(
            appearance.threads(water, sprites.FAINTEST_THREAD * sprite_blur),
            atlas,
            profile,
            aspect,
            sprite_blur,
        )
        table = np.concatenate([table[:, :under_threads], threads, table[:, under_threads:]], axis=1)

    allowed = min(MAX_PIXELS * (height / rows if crowded else 1) ** 2, MAX_OVERDRAW)
    table, joined = within_budget(table, joined, allowed, aspect)
    if crowded:
        return Plan(table, table.shape[1], True, rows, blur, sprite_blur)
    return Plan(table, joined, False, min(coat_rows, height), blur, sprite_blur)


def coating_rows(water: Water) -> int:
    """The height of the layer that the mist and the film need."""
    return FILM_ROWS if water.film.visible else MIST_ROWS * water.mist.visible


def drawing_order(drops: SeenDrops, blur: Reals | float, can_join: bool) -> tuple[Indices, int, int]:
    """Also how many of the first are joined, and how many lie under the rivulets."""
    touching = _touching(drops, blur) if can_join else np.zeros(len(drops.radius), bool)
    # A thread hides the rear outline of its runner, and its own beads until it has thinned away.
    under = touching | drops.leading | (drops.radius < LEAST_OUTLINE)
    order = (drops.radius / (1 + drops.radius) - under - touching).argsort()
    return order, int(np.count_nonzero(touching)), int(np.count_nonzero(under))


def within_budget(
    table: Floats, joined: int, frames: float, aspect: float, scale: Reals | float = 1.0
) -> tuple[Floats, int]:
    """The most visible sprites that together cover no more than `frames`, and how many of them are joined."""
    each = Sprites(*table)
    area = np.minimum(each.half_width * each.half_length * (4 * scale * scale / aspect), 1)
    if np.add.reduce(area) <= frames:
        return table, joined
    order = (each.opacity * area).argsort(kind="stable")[::-1]
    kept = np.zeros(len(area), bool)
    kept[order] = area[order].cumsum() <= frames
    return table[:, kept], int(np.count_nonzero(kept[:joined]))


def _touching(drops: SeenDrops, blur: Reals | float) -> Mask:
    large = (drops.radius > np.maximum(SEEN_OUTLINE * blur, LEAST_OUTLINE)).nonzero()[0]
    centre, radius = drops.centre.take(large), drops.radius.take(large)
    touching = np.zeros(len(drops.radius), bool)
    if len(large) <= ALL_PAIRS:
        touching[large] = (np.abs(centre[:, None] - centre) < radius[:, None] + radius).sum(axis=1) > 1
        return touching
    first, second = near_pairs(centre, radius)
    met = np.abs(centre[first] - centre[second]) < radius[first] + radius[second]
    touching[large[first[met]]] = touching[large[second[met]]] = True
    return touching
