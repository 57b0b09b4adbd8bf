"""From drops and rivulets to quads: the size, tile and blur of each, for either renderer."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..profiles import Profile
from ..water.appearance import SeenDrops, SeenThreads
from .cells import Floats
from .defocus_atlas import DefocusAtlas

Row = NDArray[np.floating[Any]]

PIXEL_BLUR = 0.6  # The disc that stands for one pixel, in pixels.
MAX_TAPER = 0.5
RIM_POWER = 4  # A flatter drop reflects far less of its light totally.
THREAD_RELIEF = 0.85
FAINTEST_THREAD = 0.25  # The half-width, in blur radii, at which a thread has faded from sight.
MAX_MITRE = 1.0


class Sprites(NamedTuple):
    """The vertex layout: shaders read these by the same names. A table has one row a field, in this order."""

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
    tile_x: Row
    tile_y: Row
    tile_half_width: Row  # Negative: mirrored.
    tile_half_height: Row
    slope_across: Row  # These scale the baked offsets.
    slope_along: Row  # 0 for a rivulet.
    rim: Row  # The share of the baked loss of light that it has.
    sharpness: Row  # Its radius, in blur radii.

    def reach(self) -> Row:
        """Half the width and half the height of the box around each quad, as two rows."""
        heading, width = np.abs([self.heading_x, self.heading_y]), self.half_width * (1 + np.abs(self.taper))
        mitre = np.maximum(np.abs(self.tail_mitre), np.abs(self.head_mitre))
        return np.asarray(heading * (self.half_length + width * mitre) + heading[::-1] * width)


_FIELDS = ("corner_across", "corner_along", *Sprites._fields)
_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], np.float32)
# GL takes the fields four at a time.
ATTRIBUTES = {f"fields{start // 4}": len(_FIELDS[start : start + 4]) for start in range(0, len(_FIELDS), 4)}


def glsl() -> str:
    """sprite_fields.glsl: the attributes, and `this_sprite()`, which names their parts."""
    inputs = "".join(f"in vec4 {name};\n" for name in ATTRIBUTES)
    parts = ", ".join(f"fields{nth // 4}[{nth % 4}]" for nth in range(len(_FIELDS)))
    return f"{inputs}struct Sprite {{ float {', '.join(_FIELDS)}; }};\n#define this_sprite() Sprite({parts})"


def vertices(table: Floats) -> Floats:
    """Four for each sprite. Repeating its numbers costs little, and needs no instancing."""
    each = np.empty((table.shape[1], 1, len(_FIELDS)), np.float32)
    each[:, 0, 2:] = table.T
    repeated = each.repeat(len(_CORNERS), axis=1)
    repeated[:, :, :2] = _CORNERS
    return repeated


def with_pixel(blur: float, height: int) -> float:
    """The blur of a picture this many pixels high."""
    return math.hypot(blur, PIXEL_BLUR / height)


def of_drops(
    drops: SeenDrops, atlas: DefocusAtlas, profile: Profile, aspect: float, blur: Row | float
) -> Floats:
    choice = drops.shape * len(atlas.fill)
    shape = np.minimum(choice.astype(np.intp), len(atlas.fill) - 1)
    mirror = np.copysign(1, 0.5 - (choice - shape))
    cell, lengthen = drops.radius / atlas.fill.take(shape), np.sqrt(drops.stretch)
    half_width, unsmeared = cell / lengthen + blur, cell * lengthen + blur
    half_length = unsmeared + drops.smear / 2
    blur_share = blur / half_width
    tile_x, tile_y, tile_width, tile_height, wet_width, wet_length = atlas.tile(blur_share, shape)
    sharpness, exposed = drops.radius / blur, unsmeared / half_length
    squared_relief = drops.relief * drops.relief
    sprites = Sprites(
        x=drops.centre.real - aspect / 2,
        y=drops.centre.imag - 0.5,
        heading_x=drops.heading.real,
        heading_y=drops.heading.imag,
        half_width=half_width * wet_width,
        half_length=half_length * wet_length,
        taper=(MAX_TAPER - MAX_TAPER / drops.stretch) * (1 - blur_share),
        tail_mitre=(none := np.zeros(len(shape))),
        head_mitre=none,
        opacity=drops.opacity * np.minimum(sharpness * sharpness, 1),
        tail_fade=(whole := none + 1),
        head_fade=whole,
        tile_x=tile_x,
        tile_y=tile_y,
        tile_half_width=tile_width * mirror,
        tile_half_height=tile_height,
        # The same water over a longer footprint lies flatter.
        slope_across=drops.relief * mirror / np.sqrt(lengthen),
        slope_along=drops.relief * exposed / lengthen,
        rim=profile.rim * squared_relief * squared_relief * exposed / lengthen,
        sharpness=sharpness,
    )
    return np.array(sprites, np.float32)


def of_threads(
    threads: SeenThreads, atlas: DefocusAtlas, profile: Profile, aspect: float, blur: Row | float
) -> Floats:
    """A thread is the middle row of the atlas's first shape, drawn out along its length."""
    (tail, head), radius = threads.position, (threads.half_width[0] + threads.half_width[1]) / 2
    centre, length = (tail + head) / 2, np.abs(head - tail)
    heading = (head - tail) / length
    turns = threads.tangent * heading.conj()
    square_on = np.maximum(turns.real, 1 / math.hypot(1, MAX_MITRE))
    tail_mitre, head_mitre = turns.imag / square_on
    tail_width, head_width = (threads.half_width / atlas.fill[0] + blur) * square_on
    half_width, sharpness = (tail_width + head_width) / 2, radius / blur
    tile_x, tile_y, tile_width, _, wet_width, _ = atlas.tile(blur / (radius / atlas.fill[0] + blur), 0)
    sprites = Sprites(
        x=centre.real - aspect / 2,
        y=centre.imag - 0.5,
        heading_x=heading.real,
        heading_y=heading.imag,
        half_width=half_width,
        half_length=length / 2,
        taper=head_width / half_width - 1,
        tail_mitre=tail_mitre,
        head_mitre=head_mitre,
        opacity=np.minimum((sharpness - FAINTEST_THREAD) / (1 - FAINTEST_THREAD), 1),
        tail_fade=threads.clear_of_head[0],
        head_fade=threads.clear_of_head[1],
        tile_x=tile_x,
        tile_y=tile_y,
        tile_half_width=tile_width / wet_width,  # All of it, so that neighbours are of one width.
        tile_half_height=(none := np.zeros(len(radius))),
        slope_across=THREAD_RELIEF * sharpness / (sharpness + 0.7),  # A thin one averages its two sides.
        slope_along=none,
        rim=none + profile.rim * THREAD_RELIEF**RIM_POWER,
        sharpness=sharpness,
    )
    return np.array(sprites, np.float32)
