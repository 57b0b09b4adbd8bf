"""The water as the camera sees it now: between two steps, on the screen, and zoomed."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..profiles import Profile
from .arrays import CONTACT_ANGLE, SHAPE, STUTTER, THINNING, TILT, Indices, Points, Reals, hash01, unit
from .droplets.drops import FIRST_OPACITY, OUTLINES, DrawnDrops, Drops
from .simulation import STEP, Water

NEUTRAL_FOV = 60.0
MAX_ZOOM = 14.0  # A field of view of 4.7 degrees.
MAX_BLUR = 0.25
# Zoomed drops thin out rather than hide more of the picture than this.
MAX_ZOOMED_COVER = 0.25
THINNING_WIDTH, FAINTEST = 0.2, 0.005
MAX_TILT, MAX_OVAL, MAX_FLATTENING = 0.7, 0.2, 0.45  # At variety 1.
LOBED_SHAPES = 1 / 3  # The share of the atlas, at its end, that merged drops take their shapes from.
FADED_RELIEF, FADE_CURVE, FADE_DELAY = 0.3, 0.7, 1.2
UNSEEN = 1e-12

_ROW = np.dtype([("id", np.int64)] + [(name, np.float64) for name in ("x", "y", "radius", "opacity", "age")])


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


class SeenSegments(NamedTuple):
    """The lengths of rivulet between nodes. Each field has a row for their tails, and one for their heads."""

    position: Points
    tangent: Points  # Of length 1, and the same for two segments that share a node.
    half_width: Reals
    clear_of_head: Reals


def blur(water: Water) -> float:
    """The radius of the blur disc."""
    profile = water.profile
    if not profile.zoom_blur:
        return profile.defocus
    return float(min(profile.defocus * _zoom(water) ** profile.zoom_blur, MAX_BLUR))


def swell(water: Water) -> float:
    """How much the zoom enlarges the water."""
    return float(_zoom(water) ** water.profile.zoom_size) if water.profile.zoom_size else 1.0


@functools.lru_cache(maxsize=16)
def traits(variety: float) -> Reals:
    """Rows of tilt, oval, relief and shape, by `trait_index`. A lobed drop lies as it formed."""
    ids = np.tile(np.arange(float(OUTLINES)), 2)
    lobed, shape = np.arange(len(ids)) >= OUTLINES, hash01(ids, SHAPE)
    return np.array(
        [
            variety * MAX_TILT * np.sin(2 * np.pi * hash01(ids, TILT)) * ~lobed,
            variety * MAX_OVAL * hash01(ids, STUTTER) ** 2,
            1 - variety * MAX_FLATTENING * hash01(ids, CONTACT_ANGLE),
            variety * np.where(lobed, 1 - LOBED_SHAPES * (1 - shape), shape * np.sqrt(shape)),
        ]
    )


def trait_index(drops: Drops) -> Indices:
    return drops.outline.astype(np.intp)


def drops(water: Water) -> SeenDrops:
    now, glass, profile = water.drops.current, water.glass, water.profile
    drawn = water.drops.between_steps(water.progress)
    seen = (drawn.drawn_radius * drawn.opacity * drawn.presence > UNSEEN).nonzero()[0]
    if len(seen) < now.count:
        drawn.select(seen)
    (radius, opacity, gone), stretch = _faded(drawn, profile), drawn.stretch
    if (kept := thinning(water, drawn, now.id.take(seen))) is not None:
        opacity *= kept

    tilt, oval, relief, shape = traits(profile.variety).take(trait_index(now).take(seen), axis=1)
    squared = stretch * stretch
    lean = tilt / (squared * squared)  # A runner lies along its path, so only a round drop may lean.
    return SeenDrops(
        column=seen,
        centre=glass.to_screen(drawn.drawn_position),
        radius=radius * (swell(water) * glass.scale),
        opacity=opacity,
        heading=unit(drawn.heading * (glass.turn + lean * (1j * glass.turn))),
        stretch=stretch + stretch * oval,
        smear=drawn.drawn_speed * (profile.shutter * glass.scale),
        relief=relief * (1 - (1 - FADED_RELIEF) * gone),
        shape=shape,
    )


def segments(water: Water, thinnest: float) -> SeenSegments:
    """Those whose mean half-width is above `thinnest`."""
    nodes = water.rivulets.between_steps(water.progress)
    position, linked = water.glass.to_screen(nodes.position), water.rivulets.current.linked[1:]
    along = (position[1:] - position[:-1]) * linked
    tangent = np.zeros(nodes.count, complex)
    tangent[1:] = along
    tangent[:-1] += along
    scale = swell(water) * water.glass.scale
    wide = (nodes.half_width[1:] + nodes.half_width[:-1]) * scale > 2 * thinnest
    ends = (wide & (along != 0)).nonzero()[0] + np.array([[0], [1]])
    return SeenSegments(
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
    # A drop that is changing from one outline to another is still one drop, and as opaque as it was.
    rows["opacity"][now.reshaped[seen.column] > 0] /= FIRST_OPACITY + (1 - FIRST_OPACITY) * water.progress
    rows = rows[(rows["opacity"] > UNSEEN) & (now.old_outline[seen.column] == 0)]
    rows.flags.writeable = False
    return np.asarray(rows)


def _zoom(water: Water) -> float:
    neutral, now = (math.tan(math.radians(fov / 2)) for fov in (NEUTRAL_FOV, water.conditions.fov_deg))
    return min(neutral / now, MAX_ZOOM)


def thinning(water: Water, drawn: DrawnDrops, ids: Reals) -> Reals | None:
    """The share of its opacity that each drop keeps, if zoomed drops would blot out the picture.

    Most fade away and a few stay solid, as if the zoom had cropped the rest. Fading all alike gives only fog.
    """
    growth = swell(water) ** 2
    per_area = np.pi / water.glass.area
    if growth <= 1 or np.add.reduce(drawn.drawn_radius**2) * per_area * growth <= MAX_ZOOMED_COVER:
        return None
    radius, opacity, _ = _faded(drawn, water.profile)
    coverage = opacity * radius * radius * per_area
    total = float(coverage.sum())
    allowed = max(MAX_ZOOMED_COVER, total) / growth
    if total <= allowed:
        return None
    staying = allowed / total * (1 + THINNING_WIDTH)
    kept = np.clip((staying - hash01(ids, THINNING)) / THINNING_WIDTH, FAINTEST, 1)
    return np.asarray(kept * min(allowed / float((kept * coverage).sum()), 1))


def _faded(drawn: DrawnDrops, profile: Profile) -> tuple[Reals, Reals, Reals]:
    """Radius, opacity, and how far each has gone. It is well shrunk before it starts to turn clear."""
    gone = profile.shrink * (1 - drawn.presence**FADE_CURVE)
    clearing = np.minimum(drawn.presence * (1 + FADE_DELAY * profile.shrink), 1)
    return drawn.drawn_radius * (1 - gone), drawn.opacity * clearing, gone
