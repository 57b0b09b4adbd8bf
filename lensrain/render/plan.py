"""How to draw one step's water with OpenGL.

Separate sprites go straight to the frame, as in MotoGP. A blurred crowd goes through the water map, which
joins them, and needs far fewer rows than the frame.
"""

import math
from typing import NamedTuple

import numpy as np

from ..water import appearance, forces
from ..water.arrays import Indices
from ..water.simulation import Water
from . import budget, optics, vertex_data
from .cells import Floats
from .constants import FAINTEST_RIVULET
from .options import RIVULET_PER_SPECK, QualityLevel, RenderOptions

ROWS_PER_BLUR = 0.85  # The blur's radius, in rows of the soft layer.
MIST_ROWS, LEAST_ROWS, FILM_ROWS, ROW_STEP = 120, 150, 240, 30
FULL_ROWS = 0.8  # A layer this near the frame's height would cost more than it saves.
# In frames: the sprites become a crowd at the first, and stay one down to the second, so as not to flicker.
CROWD_AREA, THINNED_CROWD_AREA = 0.4, 0.2
QUAD_MARGIN = 1.15  # A quad's half-width over its drop's radius, about.
MAX_PANE_FRAMES = 6.0  # A vehicle with more glass may have no more sprites than one with this area.
_NO_SEGMENTS = np.empty((0, vertex_data.FLOATS), np.float32)


class Route(NamedTuple):
    """Which passes a frame needs."""

    crowded: bool  # Every sprite goes through the map, and that is refracted into the soft layer.
    rows: int  # The height of the soft layer, which holds mist, film and a crowd. 0: there is none.
    mist: bool
    film: bool


class CrowdMemory:
    """Whether a lens's sprites were last drawn as a crowd. A snapshot holds it, to rewind the picture."""

    was_crowd = False

    def is_crowd(self, frames: float) -> bool:
        self.was_crowd = frames > (THINNED_CROWD_AREA if self.was_crowd else CROWD_AREA)
        return self.was_crowd


class Plan(NamedTuple):
    route: Route
    table: Floats  # From `vertex_data`.
    order: Indices  # The rows to draw, from back to front.
    blur: float  # That of the aperture alone.
    sprite_blur: float  # With a pixel's.


def plan_for(
    water: Water, options: RenderOptions, height: int, crowd: CrowdMemory, *, can_crowd: bool, on_pane: bool
) -> Plan:
    """On a pane, blur and size depend on the view, so only the vertex shader knows them."""
    profile, glass, quality, drops = water.profile, water.glass, options.quality, water.drops.current
    blur, zoom, finest = appearance.blur(water), appearance.swell(water), quality.finest_radius(profile)
    scale = zoom * glass.scale
    reach = drops.drawn_radius * scale + blur
    area = float(np.add.reduce(reach * reach)) * 4
    is_crowd = crowd.is_crowd(area / glass.aspect)
    route = _route(
        water, quality, height, blur, is_crowd=is_crowd, can_crowd=can_crowd and bool(profile.joining)
    )
    sprite_blur = optics.with_pixel(blur, route.rows if route.crowded else height)
    seen_blur = blur if on_pane else sprite_blur

    segments, segment_areas = _NO_SEGMENTS, np.empty(0)
    if water.rivulets.current.count:
        thinnest = max(FAINTEST_RIVULET * seen_blur / scale, RIVULET_PER_SPECK * finest)
        segments, lengths, widths = vertex_data.segments(water.rivulets, thinnest)
        segment_areas = lengths * (widths * (2 * QUAD_MARGIN * scale) + 2 * sprite_blur)
    table = vertex_data.table(water, options.atlas, segments)

    # Rivulets come last, so that one hides the rear outline of its runner, and its beads until it thins.
    wanted = np.ones(len(table), bool)
    if finest:
        wanted[: drops.count] = np.maximum(drops.drawn_radius, water.drops.previous.drawn_radius) > finest

    frame_area = min(max(glass.area, 1), MAX_PANE_FRAMES) if on_pane else glass.aspect
    frames = min(budget.MAX_PIXELS * (height / route.rows if route.crowded else 1) ** 2, budget.MAX_OVERDRAW)
    longest_smear = forces.top_speed(profile) * profile.shutter * glass.scale
    most = QUAD_MARGIN**2 * area + 2 * QUAD_MARGIN * longest_smear * (area * drops.count / 4) ** 0.5
    if most + np.add.reduce(segment_areas) > frames * frame_area:
        smear = np.abs(drops.velocity) * (profile.shutter * glass.scale)
        areas = np.concatenate([reach * (2 * QUAD_MARGIN * reach + smear) * (2 * QUAD_MARGIN), segment_areas])
        opacity = np.concatenate([drops.opacity * drops.presence, np.ones(len(segments))]) * wanted
        wanted &= budget.most_visible(areas / frame_area, opacity, frames)
    return Plan(route, table, wanted.nonzero()[0], blur, sprite_blur)


def _route(
    water: Water, quality: QualityLevel, height: int, blur: float, *, is_crowd: bool, can_crowd: bool
) -> Route:
    mist, film = quality.shows_mist(water.mist), water.film.visible
    coating_rows = FILM_ROWS if film else MIST_ROWS * mist
    # In steps, so that a zoom does not resize the layer on every frame.
    rows = (
        math.ceil(max(ROWS_PER_BLUR / max(blur, 1e-6), LEAST_ROWS) / quality.coarseness / ROW_STEP) * ROW_STEP
    )
    rows = max(rows, coating_rows)
    if can_crowd and rows < FULL_ROWS * height and (coating_rows or is_crowd):
        return Route(True, rows, mist, film)
    return Route(False, min(coating_rows, height), mist, film)
