"""How to draw one step's water with OpenGL.

Separate sprites go straight to the frame, as in MotoGP. Drops that touch go through the water map, which
joins them. A blurred crowd goes through it whole, since the map then needs far fewer rows than the frame.
"""

import math
from typing import NamedTuple

import numpy as np

from ..water import appearance
from ..water.arrays import Indices, Mask, Points, Reals
from ..water.contacts import near_pairs
from ..water.drops import ABSORBED
from ..water.simulation import STEP, Water
from . import budget, optics, vertex_data
from .cells import Floats
from .constants import FAINTEST_THREAD
from .options import THREAD_PER_SPECK, RenderOptions

ROWS_PER_BLUR = 0.85  # The blur's radius, in rows of the soft layer.
MIST_ROWS, LEAST_ROWS, FILM_ROWS, ROW_STEP = 120, 180, 240, 60
FULL_ROWS = 0.8  # A layer this near the frame's height would cost more than it saves.
CROWD_AREA = 0.4  # In frames.
# The radius from which two drops' outlines are seen to cross: in blur radii, and at least.
SEEN_OUTLINE, LEAST_OUTLINE = 3.0, 0.005
ALL_PAIRS = 64  # Up to this many drops, testing all pairs is the quicker search.
QUAD_MARGIN = 1.15  # A quad's half-width over its drop's radius, about.
MAX_PANE_FRAMES = 3.0  # A larger pane may have no more sprites than one of this area.


class Route(NamedTuple):
    """Which passes a frame needs."""

    crowded: bool  # Every sprite goes through the map, and that is refracted into the soft layer.
    rows: int  # The height of the soft layer, which holds mist, film and a crowd. 0: there is none.
    mist: bool
    film: bool


class Plan(NamedTuple):
    route: Route
    table: Floats  # From `vertex_data`.
    order: Indices  # The rows to draw: those of the map, then the rest from back to front.
    joined: int  # How many go through the map.
    blur: float  # That of the aperture alone.
    sprite_blur: float  # With a pixel's.


def plan_for(water: Water, options: RenderOptions, height: int, *, can_join: bool, on_pane: bool) -> Plan:
    """On a pane, blur and size depend on the view, so only the vertex shader knows them."""
    profile, glass, detail, drops = water.profile, water.glass, options.detail, water.drops.current
    blur, scale = appearance.blur(water), appearance.swell(water) * glass.scale
    finest = detail.finest_radius(profile)
    radius = np.maximum(drops.drawn_radius, water.drops.previous.drawn_radius)
    seen = (np.maximum(drops.presence, water.drops.previous.presence) * drops.opacity > 0) & (radius > finest)
    seen |= water.drops.previous.opacity > drops.opacity  # A drop that was just wiped or absorbed.
    radius *= seen * scale
    reach = radius + blur * seen

    mist, film = water.mist.visible and water.mist.peak > detail.faintest_mist, water.film.visible
    coating_rows = FILM_ROWS if film else MIST_ROWS * mist
    # In steps, so that a zoom does not resize the layer on every frame.
    rows = max(math.ceil(ROWS_PER_BLUR / max(blur, 1e-6) / ROW_STEP) * ROW_STEP, LEAST_ROWS, coating_rows)
    can_join, squared = can_join and bool(profile.joining), reach * reach
    crowded = (
        can_join
        and not on_pane
        and rows < FULL_ROWS * height
        and (coating_rows > 0 or 4 * float(np.add.reduce(squared)) > CROWD_AREA * glass.aspect)
    )
    route = Route(crowded, rows if crowded else min(coating_rows, height), mist, film)
    sprite_blur = optics.with_pixel(blur, rows if crowded else height)

    area = squared * (4 * QUAD_MARGIN**2)
    if profile.shutter:
        moved = np.abs(drops.drawn_position - water.drops.previous.drawn_position)
        area += moved * reach * (2 * QUAD_MARGIN * glass.scale * profile.shutter / STEP)
    threads: Floats | None = None
    if water.rivulets.current.count:
        thinnest = max(
            FAINTEST_THREAD * (blur if on_pane else sprite_blur) / scale, THREAD_PER_SPECK * finest
        )
        threads, lengths, widths = vertex_data.threads(water.rivulets, thinnest)
        area = np.concatenate([area, lengths * (widths * (2 * QUAD_MARGIN * scale) + 2 * sprite_blur)])
    table = vertex_data.table(water.drops, options.atlas, profile.variety, len(area) - drops.count)
    if threads is not None:
        table[drops.count :] = threads
    if (thinning := appearance.thinning(water, drops, drops.id)) is not None:
        fields = table[: drops.count].view(vertex_data.DROP)[:, 0]
        fields["previous"]["opacity"] *= thinning
        fields["current"]["opacity"] *= thinning

    of_threads = np.arange(drops.count, len(table))
    if crowded:
        order = np.concatenate([seen.nonzero()[0], of_threads])
        joined = len(order)
    else:
        least = max(SEEN_OUTLINE * (blur if on_pane else sprite_blur), LEAST_OUTLINE)
        touching = _touching(water, radius, least) if can_join and detail.joining else seen & False
        # A thread hides the rear outline of its runner, and its own beads until it has thinned away.
        under = (radius < LEAST_OUTLINE) | (drops.kind == ABSORBED)
        under[water.rivulets.leaders(drops)] = True
        apart = seen & ~touching
        groups = (
            touching.nonzero()[0],
            (apart & under).nonzero()[0],
            of_threads,
            (apart & ~under).nonzero()[0],
        )
        order, joined = np.concatenate(groups), len(groups[0])

    frame_area = min(max(glass.area, 1), MAX_PANE_FRAMES) if on_pane else glass.aspect
    frames = min(budget.MAX_PIXELS * (height / rows if crowded else 1) ** 2, budget.MAX_OVERDRAW)
    if np.add.reduce(area) > frames * frame_area:
        opacity = np.concatenate([drops.opacity * drops.presence, np.ones(len(of_threads))])
        kept = budget.most_visible(area[order] / frame_area, opacity[order], frames)
        order, joined = order[kept], int(np.count_nonzero(kept[:joined]))
    return Plan(route, table, order, joined, blur, sprite_blur)


def _touching(water: Water, radius: Reals, least: float) -> Mask:
    """Which of the drops that are larger than `least` touch another of those, half way through the step."""
    touching, large = np.zeros(len(radius), bool), (radius > least).nonzero()[0]
    store, radius = water.drops, radius.take(large)
    midway: Points = (store.current.drawn_position + store.previous.drawn_position).take(large)
    midway *= water.glass.scale / 2
    if len(large) <= ALL_PAIRS:
        gap = (midway := midway.astype(np.complex64))[:, None] - midway
        touching[large] = np.add.reduce(np.abs(gap) < radius[:, None] + radius) > 1
        return touching
    first, second = near_pairs(midway, radius)
    met = np.abs(midway[first] - midway[second]) < radius[first] + radius[second]
    touching[large[first[met]]] = touching[large[second[met]]] = True
    return touching
