"""Paints and shapes for what stands by the track, which is modelled straight: in d, height and s."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from ..race.track import FloatArray
from . import atlas
from .mesh import Mesh, Paint, grid_mesh
from .shapes import rod

STEEL = Paint((0.07, 0.078, 0.09))
DARK = Paint((0.025, 0.028, 0.034))
CLADDING = Paint((0.3, 0.32, 0.35))
CONCRETE = Paint((0.55, 0.55, 0.56), region=atlas.CONCRETE)
CAST_CONCRETE = Paint((0.55, 0.55, 0.56), region=atlas.PORTAL)
STRIP_LIGHT = Paint((1.0, 0.86, 0.62), glow=3.0)


def lit_hoarding(sponsor: int) -> Paint:
    return Paint(glow=0.22, region=atlas.HOARDINGS[sponsor % len(atlas.HOARDINGS)])


def spans(ends: FloatArray, side: int = -1) -> FloatArray:
    """Each two neighbours, in the order in which a picture on that side of the track is read."""
    return np.column_stack([ends[:-1], ends[1:]])[:, ::-side]


def along(outline: ArrayLike, s: ArrayLike, paint: Paint) -> Mesh:
    """An outline of d and height, top first, drawn out along `s`. A picture on it runs the way of `s`."""
    d, y = np.asarray(outline, float).T[..., None]
    return grid_mesh(np.stack(np.broadcast_arrays(d, y, np.asarray(s)[..., None, :]), axis=-1), paint)


def facing(s: float, left: float, right: float, bottom: float, top: float, paint: Paint) -> Mesh:
    """A board across the track, for those who ride toward it."""
    return grid_mesh([[(left, y, s), (right, y, s)] for y in (top, bottom)], paint)


def struts(joints: ArrayLike, radius: float, paint: Paint = STEEL) -> Mesh:
    """A straight bar from each joint to the next. A joint may be many points, for as many frames."""
    return rod(
        [np.stack(pair, axis=-2) for pair in itertools.pairwise(np.asarray(joints, float))], radius, paint, 3
    )
