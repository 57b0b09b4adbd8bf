"""How to draw one step's water with OpenGL.

Separate sprites go straight to the frame, as in MotoGP. A blurred crowd goes through the water map, which
joins them, and needs far fewer rows than the frame.
"""

import math
from typing import NamedTuple

import numpy as np

from ...water import appearance
from ...water.arrays import Bools, Indices, Reals
from ...water.simulation import Water
from .. import budget, optics
from ..constants import FAINTEST_RIVULET
from ..options import RIVULET_PER_SPECK, QualityLevel, RenderOptions
from . import vertex_data
from .vertex_data import SpriteRows

ROWS_PER_BLUR = 0.85  # The blur's radius, in rows of the soft layer.
MIST_ROWS, FILM_ROWS, LEAST_CROWD_ROWS = 120, 240, 150
ROW_STEP = 30  # A crowd's rows go in steps, so that a zoom does not resize the layer on every frame.
FULL_ROWS = 0.8  # A layer this near the frame's height would cost more than it saves.
# In frames: the sprites become a crowd at the first, and stay one down to the second, so as not to flicker.
CROWD_AREA, THINNED_CROWD_AREA = 0.4, 0.2
QUAD_MARGIN = 1.15  # A quad's half-width over its drop's radius, about.
MAX_PANE_FRAMES = 6.0  # A vehicle with more glass may have no more sprites than one with this area.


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
    table: SpriteRows
    order: Indices  # The rows to draw, from back to front.
    blur: float  # That of the aperture alone.
    sprite_blur: float  # With a pixel's.


def plan_for(
    water: Water, options: RenderOptions, height: int, crowd: CrowdMemory, *, can_crowd: bool, on_pane: bool
) -> Plan:
    """On a pane, blur and size depend on the view, so only the vertex shader knows them."""
    profile, glass = water.profile, water.glass
    blur, scale = appearance.blur(water), appearance.swell(water) * glass.scale

    # The route. Widths are in frame heights, and areas in their squares.
    blurred_width = water.drops.current.drawn_radius * (2 * scale) + 2 * blur
    blurred_area = float(np.add.reduce(blurred_width * blurred_width))
    is_crowd = crowd.is_crowd(blurred_area / glass.aspect)
    can_crowd = can_crowd and profile.joining > 0
    route = _route(water, options.quality, height, blur, is_crowd=is_crowd, can_crowd=can_crowd)
    rows = route.rows if route.crowded else height
    sprite_blur = optics.with_pixel(blur, rows)

    # The sprites. Rivulets come last, so that one hides the rear outline of its runner, and its beads.
    finest_drop = options.quality.finest_radius(profile)
    faintest_rivulet = FAINTEST_RIVULET * (blur if on_pane else sprite_blur) / scale
    segments = vertex_data.segments_of(water.rivulets, max(faintest_rivulet, RIVULET_PER_SPECK * finest_drop))
    table = vertex_data.rows(water, options.atlas, segments)
    wanted = _large_enough(water, len(table.floats), finest_drop)

    # The budget.
    areas = _drop_areas(water, blurred_width)
    if len(segments.length):
        widths = segments.half_width * (2 * QUAD_MARGIN * scale) + 2 * sprite_blur
        areas = np.concatenate([areas, segments.length * widths])
    frame_area = min(max(glass.area, 1), MAX_PANE_FRAMES) if on_pane else glass.aspect
    allowed_frames = budget.allowed_frames(rows / height)
    if np.add.reduce(areas) > allowed_frames * frame_area:
        wanted &= budget.most_visible(areas / frame_area, _opacities(water, wanted), allowed_frames)
    return Plan(route, table, wanted.nonzero()[0], blur, sprite_blur)


def _large_enough(water: Water, sprites: int, finest_drop: float) -> Bools:
    """Every segment, and the drops that are above this radius at either step."""
    now, before = water.drops.current, water.drops.previous
    wanted = np.ones(sprites, bool)
    if finest_drop:
        wanted[: now.count] = np.maximum(now.drawn_radius, before.drawn_radius) > finest_drop
    return wanted


def _opacities(water: Water, wanted: Bools) -> Reals:
    """A segment counts as opaque, and a sprite that is not wanted as clear."""
    drops, opacity = water.drops.current, wanted.astype(float)
    opacity[: drops.count] *= drops.opacity * drops.presence
    return opacity


def _drop_areas(water: Water, blurred_width: Reals) -> Reals:
    """Each quad is a square, lengthened by how far its drop moves while the shutter is open."""
    side = QUAD_MARGIN * blurred_width
    if not water.profile.shutter:
        return side * side
    smear = water.drops.current.drawn_speed * (water.profile.shutter * water.glass.scale)
    return np.asarray(side * (side + smear))


def _route(
    water: Water, quality: QualityLevel, height: int, blur: float, *, is_crowd: bool, can_crowd: bool
) -> Route:
    mist, film = quality.shows_mist(water.mist), water.film.visible
    coating_rows = FILM_ROWS if film else MIST_ROWS if mist else 0
    rows_for_blur = max(ROWS_PER_BLUR / max(blur, 1e-6), LEAST_CROWD_ROWS) / quality.coarseness
    crowd_rows = max(math.ceil(rows_for_blur / ROW_STEP) * ROW_STEP, coating_rows)
    # Where there is a soft layer anyway, even a few drops are cheaper in it.
    if can_crowd and crowd_rows < FULL_ROWS * height and (is_crowd or coating_rows):
        return Route(crowded=True, rows=crowd_rows, mist=mist, film=film)
    return Route(crowded=False, rows=min(coating_rows, height), mist=mist, film=film)
