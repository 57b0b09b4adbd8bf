"""The water as the camera sees it now: between two steps, on the screen, and zoomed."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import DOME, LUCK, RHYTHM, SHAPE, TILT, Indices, Points, Reals, scatter, unit
from .drops import SHEET
from .simulation import STEP, Water

NEUTRAL_FOV = 60.0
MAX_ZOOM = 14.0  # A field of view of 4.7 degrees.
MAX_BLUR = 0.25
# Zoomed drops thin out rather than hide more of the picture than this.
MAX_ZOOMED_COVER = 0.25
THINNING_WIDTH, FAINTEST = 0.2, 0.005
MAX_TILT, MAX_OVAL, MAX_FLATTENING = 0.7, 0.2, 0.25  # At variety 1.
UNSEEN = 1e-12

_ROW = np.dtype([("id", np.int64)] + [(name, np.float64) for name in ("x", "y", "radius", "opacity", "age")])

# How each drop differs from the atlas's first shape, by id.
_IDS = np.arange(4096.0)
_TRAITS = np.stack(
    [
        MAX_TILT * np.sin(2 * np.pi * scatter(_IDS, TILT)),
        MAX_OVAL * scatter(_IDS, RHYTHM) ** 2,
        MAX_FLATTENING * scatter(_IDS, DOME),
        scatter(_IDS, SHAPE),
    ]
)


class Sprites(NamedTuple):
    """In frame heights from the frame's top left, in order of id."""

    column: Indices  # In the table of drops.
    centre: Points
    radius: Reals
    opacity: Reals
    heading: Points
    stretch: Reals
    relief: Reals
    in_splash: NDArray[np.bool_]  # Part of a splash that has not yet broken up.
    shape: Reals  # 0 to 1 through the atlas.
    blur: float  # The radius of the blur disc.


def sprites(water: Water) -> Sprites:
    drops, glass, profile = water.drops, water.glass, water.profile
    reals, points = drops.between_steps(water.progress)
    seen = (reals[0] * reals[1] * profile.opacity > UNSEEN).nonzero()[0]  # Size and opacity.
    ids = drops.id
    if len(seen) < drops.count:
        reals, points, ids = reals.take(seen, axis=1), points.take(seen, axis=1), ids.take(seen)
    (size, opacity, stretch, relief), (position, heading) = reals, points

    zoom = min(_tangent(NEUTRAL_FOV) / _tangent(water.conditions.fov_deg), MAX_ZOOM)
    swell = zoom**profile.zoom_size
    opacity = opacity * profile.opacity
    if swell > 1 and len(ids):
        opacity = _thinned(opacity, np.pi * size**2 / glass.area, swell, ids)

    tilt, oval, flattening, shape = _TRAITS.take(ids.astype(np.intp) % len(_IDS), axis=1) * profile.variety
    squared = stretch * stretch
    return Sprites(
        column=seen,
        centre=glass.to_screen(position),
        radius=size * (swell * glass.scale),
        opacity=opacity,
        # A runner is stretched along its path, so only a round drop may lean.
        heading=unit(heading * (glass.turn + tilt / (squared * squared) * (1j * glass.turn))),
        stretch=stretch + stretch * oval,
        # The same water over a longer footprint lies flatter.
        relief=(relief - relief * flattening) / np.sqrt(stretch),
        in_splash=drops.kind.take(seen) == SHEET,
        shape=shape,
        blur=min(profile.defocus * zoom**profile.zoom_blur, MAX_BLUR),
    )


def table(water: Water) -> NDArray[np.void]:
    """What `LensRain.drops` shows."""
    seen = sprites(water)
    rows = np.empty(len(seen.column), _ROW)
    rows["id"] = water.drops.id[seen.column]
    rows["x"], rows["y"] = seen.centre.real / water.glass.aspect, seen.centre.imag
    rows["radius"], rows["opacity"] = seen.radius, seen.opacity
    rows["age"] = np.maximum(water.drops.age[seen.column] - (1 - water.progress) * STEP, 0)
    rows.flags.writeable = False
    return rows


def _tangent(fov_deg: float) -> float:
    return math.tan(math.radians(fov_deg / 2))


def _thinned(opacity: Reals, area: Reals, swell: float, ids: Reals) -> Reals:
    """Keep zoomed drops from blotting out the picture.

    Most fade away and a few stay solid, as if the zoom had cropped the rest. Fading all alike gives only fog.
    """
    cover = float((opacity * area).sum())
    allowed = max(MAX_ZOOMED_COVER, cover) / swell**2
    if cover <= allowed:
        return opacity
    staying = allowed / cover * (1 + THINNING_WIDTH)
    opacity = opacity * np.clip((staying - scatter(ids, LUCK)) / THINNING_WIDTH, FAINTEST, 1)
    return opacity * min(allowed / float((opacity * area).sum()), 1)
