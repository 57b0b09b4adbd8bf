"""The water as the camera sees it now: between two steps, on the screen, and zoomed."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import CONTACT_ANGLE, SHAPE, STUTTER, THINNING, TILT, Indices, Mask, Points, Reals, hash01, unit
from .simulation import STEP, Water

NEUTRAL_FOV = 60.0
MAX_ZOOM = 14.0  # A field of view of 4.7 degrees.
MAX_BLUR = 0.25
# Zoomed drops thin out rather than hide more of the picture than this.
MAX_ZOOMED_COVER = 0.25
THINNING_WIDTH, FAINTEST = 0.2, 0.005
MAX_TILT, MAX_OVAL, MAX_FLATTENING = 0.7, 0.2, 0.45  # At variety 1.
LOBED_SHAPES = 1 / 3  # The share of the atlas, at its end, that merged drops take their shapes from.
FADED_RELIEF = 0.3
UNSEEN = 1e-12

_ROW = np.dtype([("id", np.int64)] + [(name, np.float64) for name in ("x", "y", "radius", "opacity", "age")])

# How each drop differs from the atlas's first shape, by id.
_IDS = np.arange(4096.0)
_TRAITS = np.stack(
    [
        MAX_TILT * np.sin(2 * np.pi * hash01(_IDS, TILT)),
        MAX_OVAL * hash01(_IDS, STUTTER) ** 2,
        MAX_FLATTENING * hash01(_IDS, CONTACT_ANGLE),
        hash01(_IDS, SHAPE),
    ]
)


class SeenDrops(NamedTuple):
    """In frame heights from the frame's top left, in order of id."""

    column: Indices  # In the table of drops.
    centre: Points
    radius: Reals
    opacity: Reals  # Before the profile's.
    heading: Points
    stretch: Reals
    smear: Reals  # How far it moves while the shutter is open.
    relief: Reals  # How domed it is: 1 is the baked contact angle, and 0 is flat.
    shape: Reals  # 0 to 1 through the atlas.
    leading: Mask  # It is the head of a rivulet.


class SeenThreads(NamedTuple):
    """The lengths of rivulet between nodes. Each field has a row for their tails, and one for their heads."""

    position: Points
    tangent: Points  # Of length 1, and the same for two threads that share a node.
    half_width: Reals
    clear_of_head: Reals


def blur(water: Water) -> float:
    """The radius of the blur disc."""
    return float(min(water.profile.defocus * _zoom(water) ** water.profile.zoom_blur, MAX_BLUR))


def drops(water: Water) -> SeenDrops:
    now, glass, profile = water.drops.current, water.glass, water.profile
    drawn = water.drops.between_steps(water.progress)
    seen = (drawn.drawn_radius * drawn.opacity * drawn.presence > UNSEEN).nonzero()[0]
    if len(seen) < now.count:
        drawn.select(seen)
    ids, presence, stretch = now.id.take(seen), drawn.presence, drawn.stretch

    # A fading drop flattens and draws in, and is well shrunk before it starts to turn clear.
    gone = profile.shrink * (1 - presence**0.7)
    radius = drawn.drawn_radius * (1 - gone)
    opacity = drawn.opacity * np.minimum(presence * (1 + 1.2 * profile.shrink), 1)
    swell = _zoom(water) ** profile.zoom_size
    if swell > 1 and len(ids):
        opacity = _thinned(opacity, np.pi * radius**2 / glass.area, swell, ids)

    tilt, oval, flattening, shape = _TRAITS.take(ids.astype(np.intp) % len(_IDS), axis=1)
    lobed = now.lobed.take(seen)
    squared = stretch * stretch
    # A runner lies along its path and a lobe where it formed, so only a round drop may lean.
    lean = tilt * (1 - lobed) * profile.variety / (squared * squared)
    return SeenDrops(
        column=seen,
        centre=glass.to_screen(drawn.drawn_position),
        radius=radius * (swell * glass.scale),
        opacity=opacity,
        heading=unit(drawn.heading * (glass.turn + lean * (1j * glass.turn))),
        stretch=stretch + stretch * (oval * profile.variety),
        smear=np.abs(now.velocity.take(seen)) * (profile.shutter * glass.scale),
        relief=(1 - flattening * profile.variety) * (1 - (1 - FADED_RELIEF) * gone),
        shape=np.where(lobed, 1 - LOBED_SHAPES * (1 - shape), shape * np.sqrt(shape)) * profile.variety,
        leading=water.rivulets.leaders(now).take(seen),
    )


def threads(water: Water, thinnest: float) -> SeenThreads:
    """Those whose mean half-width is above `thinnest`."""
    nodes = water.rivulets.between_steps(water.progress)
    position, linked = water.glass.to_screen(nodes.position), water.rivulets.current.linked[1:]
    along = (position[1:] - position[:-1]) * linked
    tangent = np.zeros(nodes.count, complex)
    tangent[1:] = along
    tangent[:-1] += along
    scale = _zoom(water) ** water.profile.zoom_size * water.glass.scale
    wide = (nodes.half_width[1:] + nodes.half_width[:-1]) * scale > 2 * thinnest
    ends = (wide & (along != 0)).nonzero()[0] + np.array([[0], [1]])
    return SeenThreads(
        position.take(ends),
        unit(tangent).take(ends),
        nodes.half_width.take(ends) * scale,
        nodes.clear_of_head.take(ends),
    )


def table(water: Water) -> NDArray[np.void]:
    """What `LensRain.drops` shows."""
    seen, now = drops(water), water.drops.current
    rows = np.empty(len(seen.column), _ROW)
    rows["id"] = now.id[seen.column]
    rows["x"], rows["y"] = seen.centre.real / water.glass.aspect, seen.centre.imag
    rows["radius"], rows["opacity"] = seen.radius, seen.opacity * water.profile.opacity
    rows["age"] = np.maximum(now.age[seen.column] - (1 - water.progress) * STEP, 0)
    rows = rows[rows["opacity"] > UNSEEN]
    rows.flags.writeable = False
    return rows


def _zoom(water: Water) -> float:
    neutral, now = (math.tan(math.radians(fov / 2)) for fov in (NEUTRAL_FOV, water.conditions.fov_deg))
    return min(neutral / now, MAX_ZOOM)


def _thinned(opacity: Reals, area: Reals, swell: float, ids: Reals) -> Reals:
    """Keep zoomed drops from blotting out the picture.

    Most fade away and a few stay solid, as if the zoom had cropped the rest. Fading all alike gives only fog.
    """
    cover = float((opacity * area).sum())
    allowed = max(MAX_ZOOMED_COVER, cover) / swell**2
    if cover <= allowed:
        return opacity
    staying = allowed / cover * (1 + THINNING_WIDTH)
    opacity = opacity * np.clip((staying - hash01(ids, THINNING)) / THINNING_WIDTH, FAINTEST, 1)
    return opacity * min(allowed / float((opacity * area).sum()), 1)
