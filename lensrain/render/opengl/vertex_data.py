"""What the vertex shader is given of each drop and each length of rivulet: its state at the last two steps.

It is uploaded once a step. shaders/lens/sprite.glsl blends the two and makes a quad of them on every frame.
Every field of `DrawnDrops` is sent, so a new one needs no change here.
"""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...water import appearance
from ...water.arrays import Indices, Reals
from ...water.droplets.drops import DrawnDrops
from ...water.droplets.rivulets import Rivulets
from ...water.simulation import Water
from ..defocus.cells import Floats
from ..defocus.defocus_atlas import DefocusAtlas


def _fields(kind: type, *names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names]


def _floats_in(layout: np.dtype[np.generic]) -> int:
    return layout.itemsize // 4


# The vertex layout. Shaders read these by the same names, and a complex number is a vec2.
DRAWN = np.dtype(
    _fields(np.float32, *DrawnDrops.REAL_FIELDS) + _fields(np.complex64, *DrawnDrops.POINT_FIELDS)
)
NODE = np.dtype(
    _fields(np.complex64, "previous_position", "position", "tangent")
    + _fields(np.float32, "previous_width", "width", "previous_clear", "clear")
)
# Both kinds of sprite begin with `fill`. A segment's is 0, which tells them apart.
_TRAITS = ("fill", "tilt", "oval", "relief", "shape", "mirror", "wet_width", "wet_length")
DROP = np.dtype([*_fields(np.float32, *_TRAITS), ("previous", DRAWN), ("current", DRAWN)])
SEGMENT = np.dtype([("fill", np.float32), ("tail", NODE), ("head", NODE)])
# Where their parts start and end, in floats.
_PREVIOUS = len(_TRAITS)
_CURRENT = _PREVIOUS + _floats_in(DRAWN)
_DROP_END = _floats_in(DROP)
_TAIL, _SEGMENT_END = 1, _floats_in(SEGMENT)

# A row is as many vec4 attributes as will hold the larger kind.
WIDTHS = [4] * math.ceil(max(_DROP_END, _SEGMENT_END) / 4)
ATTRIBUTES = [*(f"data{nth}" for nth in range(len(WIDTHS))), "corner"]


class SpriteRows(NamedTuple):
    """A row for each drop, and then one for each segment."""

    floats: Floats
    drop_count: int

    @property
    def drops(self) -> NDArray[np.void]:
        return self.floats[: self.drop_count, :_DROP_END].view(DROP)[:, 0]

    @property
    def segments(self) -> NDArray[np.void]:
        return self.floats[self.drop_count :, :_SEGMENT_END].view(SEGMENT)[:, 0]


class Segments(NamedTuple):
    """The straight lengths of the rivulets."""

    ends: Floats  # For each, its tail's NODE and its head's.
    length: Reals
    half_width: Reals


_NO_SEGMENTS = Segments(np.empty((0, 2 * _floats_in(NODE)), np.float32), np.empty(0), np.empty(0))
_TAIL_AND_HEAD = np.arange(2)


def rows(water: Water, atlas: DefocusAtlas, segments: Segments) -> SpriteRows:
    drops = water.drops.current
    floats = np.zeros((drops.count + len(segments.ends), sum(WIDTHS)), np.float32)
    drop_rows, segment_rows = floats[: drops.count], floats[drops.count :]
    traits = _traits(atlas, water.profile.variety)
    drop_rows[:, :_PREVIOUS] = traits.take(appearance.trait_index(drops), axis=0)
    _write_drawn(drop_rows[:, _PREVIOUS:_CURRENT], water.drops.previous)
    _write_drawn(drop_rows[:, _CURRENT:_DROP_END], drops)
    segment_rows[:, _TAIL:_SEGMENT_END] = segments.ends

    table = SpriteRows(floats, drops.count)
    if (kept := appearance.thinning(water, drops, drops.id)) is not None:
        table.drops["previous"]["opacity"] *= kept
        table.drops["current"]["opacity"] *= kept
    return table


def _write_drawn(columns: Floats, drops: DrawnDrops) -> None:
    """As DRAWN lays them out: all the real fields, and then all the points."""
    reals, points = drops.rows_of(DrawnDrops)
    columns[:, : len(reals)] = reals.T
    columns[:, len(reals) :].view(np.complex64)[:] = points.T


def segments_of(rivulets: Rivulets, thinnest: float) -> Segments:
    """Those whose half-width is above `thinnest`."""
    now, before = rivulets.current, rivulets.previous
    if not now.count:
        return _NO_SEGMENTS
    along = (now.position[1:] - now.position[:-1]) * now.linked[1:]
    tangent = np.zeros(now.count, complex)
    tangent[1:] = along
    tangent[:-1] += along
    nodes = np.empty(now.count, NODE)
    nodes["previous_position"], nodes["position"] = before.position, now.position
    nodes["previous_width"], nodes["width"] = before.half_width, now.half_width
    nodes["previous_clear"], nodes["clear"] = before.clear_of_head, now.clear_of_head
    nodes["tangent"] = tangent

    widest = np.maximum(before.half_width, now.half_width)
    half_width = (widest[1:] + widest[:-1]) / 2
    tails: Indices = ((half_width > thinnest) & (along != 0)).nonzero()[0]
    ends = nodes.view(np.float32).reshape(now.count, -1).take(tails[:, None] + _TAIL_AND_HEAD, axis=0)
    return Segments(ends.reshape(-1, 2 * _floats_in(NODE)), np.abs(along.take(tails)), half_width.take(tails))


@functools.lru_cache(maxsize=16)
def _traits(atlas: DefocusAtlas, variety: float) -> Floats:
    """A row of _TRAITS for each outline that a drop can have."""
    tilt, oval, relief, choice = appearance.traits(variety)
    shape, mirror = atlas.shapes(choice)
    columns = atlas.fill[shape], tilt, oval, relief, shape, mirror, atlas.wet[shape]
    return np.column_stack(columns).astype(np.float32)


def glsl() -> str:
    """vertex_data.glsl: the attributes, a struct for each layout, and three functions.

    `this_drop()` and `this_segment()` read the attributes. `blended()` mixes every field of two `Drawn`.
    """
    structs = {"Drawn": DRAWN, "Drop": DROP, "Node": NODE, "Segment": SEGMENT}
    types: dict[np.dtype[np.generic], str] = {np.dtype(np.float32): "float", np.dtype(np.complex64): "vec2"}
    types |= {layout: name for name, layout in structs.items()}

    def value(layout: np.dtype[np.generic], start: int) -> str:
        """The constructor of this layout, from the attributes' floats from `start` on."""
        if layout.fields:
            parts = [value(field[0], start + field[1] // 4) for field in layout.fields.values()]
        else:
            parts = [f"data{nth // 4}[{nth % 4}]" for nth in range(start, start + _floats_in(layout))]
        return f"{types[layout]}({', '.join(parts)})"

    lines = [f"in vec4 {name};" for name in ATTRIBUTES[:-1]]
    lines.append("in vec2 corner;")
    for name, layout in structs.items():
        members = " ".join(f"{types[layout[field]]} {field};" for field in layout.names or ())
        lines.append(f"struct {name} {{ {members} }};")
    mixes = ", ".join(f"mix(before.{field}, now.{field}, share)" for field in DRAWN.names or ())
    lines.append(f"Drawn blended(Drawn before, Drawn now, float share) {{ return Drawn({mixes}); }}")
    lines.append(f"Drop this_drop() {{ return {value(DROP, 0)}; }}")
    lines.append(f"Segment this_segment() {{ return {value(SEGMENT, 0)}; }}")
    return "\n".join(lines)
