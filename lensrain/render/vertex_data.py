"""What the vertex shader is given of each drop and each length of rivulet: its state at the last two steps.

It is uploaded once a step. shaders/lens/sprite.glsl blends the two and makes a quad of them on every frame.
"""

import functools

import numpy as np

from ..water import appearance
from ..water.arrays import Indices, Reals
from ..water.drops import DrawnDrops
from ..water.rivulets import Rivulets
from ..water.simulation import Water
from .cells import Floats
from .defocus_atlas import DefocusAtlas

# The vertex layout. Shaders read these by the same names, and a complex number is a vec2.
_DRAWN: list[tuple[str, type]] = [(name, np.float32) for name in DrawnDrops.REAL_FIELDS]
_DRAWN += [(name, np.complex64) for name in DrawnDrops.POINT_FIELDS]
_TRAITS = ("tilt", "oval", "relief", "shape", "mirror", "wet_width", "wet_length", "fill")
DROP = np.dtype([("previous", _DRAWN), ("current", _DRAWN), *((name, np.float32) for name in _TRAITS)])
_NODE: list[tuple[str, type]] = [
    (name, np.complex64) for name in ("previous_position", "position", "tangent")
]
_NODE += [(name, np.float32) for name in ("previous_width", "width", "previous_clear", "clear")]
# `spare` lies where a drop has its `fill`, and is 0, which tells the two kinds apart.
NODE = np.dtype([*_NODE, ("spare", np.complex64)])
SEGMENT = np.dtype([("tail", NODE), ("head", NODE)])

FLOATS = DROP.itemsize // 4
WIDTHS = [4] * (FLOATS // 4)
ATTRIBUTES = [*(f"data{nth}" for nth in range(len(WIDTHS))), "corner"]
_STEP_FLOATS, _STEP_REALS = DROP["current"].itemsize // 4, len(DrawnDrops.REAL_FIELDS)


def glsl() -> str:
    """vertex_data.glsl: the attributes, and `this_drop()` and `this_segment()`, which name their parts."""
    structs = {"Drawn": DROP["current"], "Drop": DROP, "Node": NODE, "Segment": SEGMENT}
    types: dict[np.dtype[np.generic], str] = {np.dtype(np.float32): "float", np.dtype(np.complex64): "vec2"}
    types |= {layout: name for name, layout in structs.items()}

    def value(layout: np.dtype[np.generic], start: int) -> str:
        if layout.fields:
            parts = [value(field[0], start + field[1] // 4) for field in layout.fields.values()]
        else:
            parts = [f"data{nth // 4}[{nth % 4}]" for nth in range(start, start + layout.itemsize // 4)]
        return f"{types[layout]}({', '.join(parts)})"

    lines = [*(f"in vec4 {name};" for name in ATTRIBUTES[:-1]), "in vec2 corner;"]
    for name, layout in structs.items():
        lines.append(
            f"struct {name} {{ {' '.join(f'{types[layout[f]]} {f};' for f in layout.names or ())} }};"
        )
    lines += [f"#define this_drop() {value(DROP, 0)}", f"#define this_segment() {value(SEGMENT, 0)}"]
    return "\n".join(lines)


def table(water: Water, atlas: DefocusAtlas, segment_rows: Floats) -> Floats:
    """A row for each drop, and then the segments'."""
    store, drops, variety = water.drops, water.drops.current, water.profile.variety
    rows = np.empty((drops.count + len(segment_rows), FLOATS), np.float32)
    rows[drops.count :] = segment_rows
    own = rows[: drops.count]
    for start, step in ((0, store.previous), (_STEP_FLOATS, drops)):
        reals, points = step.rows_of(DrawnDrops)
        own[:, start : start + _STEP_REALS] = reals.T
        own.view(np.complex64)[:, (start + _STEP_REALS) // 2 : (start + _STEP_FLOATS) // 2] = points.T
    own[:, 2 * _STEP_FLOATS :] = _traits(atlas, variety).take(appearance.trait_index(drops), axis=0)
    if (kept := appearance.thinning(water, drops, drops.id)) is not None:
        for name in ("previous", "current"):
            own.view(DROP)[:, 0][name]["opacity"] *= kept
    return rows


def segments(rivulets: Rivulets, thinnest: float) -> tuple[Floats, Reals, Reals]:
    """A row for each segment whose half-width is above `thinnest`; and their lengths and half-widths."""
    now, before = rivulets.current, rivulets.previous
    along = (now.position[1:] - now.position[:-1]) * now.linked[1:]
    tangent = np.zeros(now.count, complex)
    tangent[1:] = along
    tangent[:-1] += along
    nodes = np.zeros(now.count, NODE)
    nodes["previous_position"], nodes["position"], nodes["tangent"] = before.position, now.position, tangent
    nodes["previous_width"], nodes["width"] = before.half_width, now.half_width
    nodes["previous_clear"], nodes["clear"] = before.clear_of_head, now.clear_of_head
    widest = np.maximum(before.half_width, now.half_width)
    width = widest[1:] + widest[:-1]
    tails: Indices = ((width > 2 * thinnest) & (along != 0)).nonzero()[0]
    rows = nodes.view(np.float32).reshape(now.count, -1).take(tails[:, None] + _ENDS, axis=0)
    return rows.reshape(-1, FLOATS), np.abs(along.take(tails)), width.take(tails) / 2


_ENDS = np.arange(2)


@functools.lru_cache(maxsize=16)
def _traits(atlas: DefocusAtlas, variety: float) -> Floats:
    tilt, oval, relief, choice = appearance.traits(variety)
    shape, mirror = atlas.shapes(choice)
    return np.array(
        [tilt, oval, relief, shape, mirror, *atlas.wet[shape].T, atlas.fill[shape]], np.float32
    ).T.copy()
