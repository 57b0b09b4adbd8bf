"""The water as the camera sees it now: between two steps, on the screen, and zoomed."""

import math
from typing import NamedTuple

import numpy as np

from .drops import DOME, RHYTHM, SHAPE, TILT, Points, Reals, scatter, unit
from .simulation import STEP, Water

NEUTRAL_FOV = 60.0
MAX_ZOOM = 14.0  # A field of view of 4.7 degrees.
MAX_BLUR = 0.25
# Zoomed drops thin out rather than hide more of the picture than this.
MAX_ZOOMED_COVER = 0.25
THINNING_WIDTH, FAINTEST = 0.2, 0.005
MAX_TILT, MAX_OVAL, MAX_FLATTENING = 0.7, 0.2, 0.25  # At variety 1.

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

    id: Reals
    age: Reals
    centre: Points
    radius: Reals
    opacity: Reals
    heading: Points
    stretch: Reals
    relief: Reals
    shape: Reals  # 0 to 1 through the atlas.
    blur: float  # The radius of the blur disc.


def sprites(water: Water) -> Sprites:
    drops, glass, profile = water.drops, water.glass, water.profile
    (size, opacity, stretch, relief), (position, heading) = drops.between_steps(water.progress)
    zoom = min(
        math.tan(math.radians(NEUTRAL_FOV / 2)) / math.tan(math.radians(water.conditions.fov_deg / 2)),
        MAX_ZOOM,
    )
    swell = zoom**profile.zoom_size
    opacity = opacity * profile.opacity
    if swell > 1 and drops.count:
        opacity = _thinned(opacity, np.pi * size**2 / glass.area, swell, drops.id)

    ids, variety = drops.id, profile.variety
    tilt, oval, flattening, shape = _TRAITS.take(ids.astype(np.intp) % len(_IDS), axis=1) * variety
    fields = (
        ids,
        np.maximum(drops.age - (1 - water.progress) * STEP, 0),
        glass.to_screen(position),
        size * (swell * glass.scale),
        opacity,
        # A runner is stretched along its path, so only a round drop may lean.
        unit(heading * (glass.turn + tilt / np.square(stretch * stretch) * (1j * glass.turn))),
        stretch + stretch * oval,
        # The same water over a longer footprint lies flatter.
        (relief - relief * flattening) / np.sqrt(stretch),
        shape,
    )
    seen = ((opacity > 1e-9) & (size > 0)).nonzero()[0]
    if len(seen) < drops.count:
        fields = tuple(field[seen] for field in fields)
    return Sprites(*fields, min(profile.defocus * zoom**profile.zoom_blur, MAX_BLUR))


def _thinned(opacity: Reals, area: Reals, swell: float, ids: Reals) -> Reals:
    """Keep zoomed drops from blotting out the picture.

    Most fade away and a few stay solid, as if the zoom had cropped the rest. Fading all alike gives only fog.
    """
    cover = float((opacity * area).sum())
    allowed = max(MAX_ZOOMED_COVER, cover) / swell**2
    if cover <= allowed:
        return opacity
    staying = allowed / cover * (1 + THINNING_WIDTH)
    opacity = opacity * np.clip((staying - scatter(ids, TILT)) / THINNING_WIDTH, FAINTEST, 1)
    return opacity * min(allowed / float((opacity * area).sum()), 1)
