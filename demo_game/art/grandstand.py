"""A grandstand: tiers of people under a row of fabric vaults, each slung between two trusses."""

from collections.abc import Iterator

import numpy as np

from ..race.track import FloatArray
from . import atlas
from .mesh import POSITION, SKY, UV, Mesh, Paint, grid_mesh, join
from .trackside import CONCRETE, STRIP_LIGHT, along, lit_hoarding, spans, struts

BAY, DEPTH, TIERS = 16.0, 13.0, 8
FRONT_ROW, BACK_ROW, EAVES = 2.6, 10.5, 13.2  # heights
VAULT_RISE = 1.7
CROWD = Paint((0.85, 0.86, 0.9), glow=0.07)
FABRIC = Paint((0.72, 0.74, 0.76), glow=0.16, region=atlas.ROOF)
PAINTED_STEEL = Paint((0.42, 0.44, 0.47))
FLAG_COLOURS = ((0.6, 0.02, 0.02), (0.7, 0.7, 0.7), (0.02, 0.1, 0.5), (0.8, 0.55, 0.02))
# Depth and height: the lower chord out to the tip, then the bracing back to the mast.
TRUSS = (
    [(13.2, 11.2), (0, 15), (13.2, 18.5), (13.2, 0)],
    [(4.4, 13.7), (4.4, 16.1), (8.8, 12.5), (13.2, 18.5)],
)


def _crowd(bays: FloatArray) -> Mesh:
    """Upright tiers, each with its own rows of the picture: on one slope the people would lean."""
    tier, bay, edge, end = np.indices((TIERS, len(bays), 2, 2))
    back, rise = tier / TIERS, (tier + 1 - edge) / TIERS
    points = np.stack([DEPTH * back, FRONT_ROW + (BACK_ROW - FRONT_ROW) * rise, bays[bay, end]], axis=-1)
    left, top, right, bottom = atlas.CROWD
    u, v = left + (right - left) * (bay % 2 + end) / 2, bottom + (top - bottom) * rise
    sky = 1.45 - 0.95 * back - 0.3 * edge  # each tier also shades the feet of the next
    return (
        grid_mesh(points, CROWD).having(UV, np.column_stack([u.ravel(), v.ravel()])).having(SKY, sky.ravel())
    )


def _roof(bays: FloatArray) -> Mesh:
    across, back = np.linspace(0, 1, 6), np.array([[0.0], [1.0]])
    height = 15 + (EAVES - 15) * back + VAULT_RISE * 4 * across * (1 - across) * (1 - back)
    s = bays[:, :1, None] + np.diff(bays)[:, None] * across
    return grid_mesh(np.stack(np.broadcast_arrays((DEPTH + 0.3) * back, height, s), axis=-1), FABRIC)


def _frames(ends: FloatArray, side: int) -> Iterator[Mesh]:
    """Between the bays, each with a flag at its tip."""

    def at_each_end(outline: list[tuple[float, float]]) -> FloatArray:
        return np.array([[(d, y, s) for s in ends] for d, y in outline])

    for outline, radius in zip(TRUSS, (0.17, 0.08), strict=True):
        yield struts(at_each_end(outline), radius, PAINTED_STEEL)
    yield struts(at_each_end([(0.2, 15), (0.2, 19.5)]), 0.05)
    cloth = [at_each_end([(0.2 + 0.6 * side * k, y - 0.07 * k * k) for k in range(4)]) for y in (19.5, 18.3)]
    flags = np.transpose(cloth, (2, 0, 1, 3)) + np.outer([0, 0.3, 0, 0.3], (0, 0, 1))
    for index, colour in enumerate(FLAG_COLOURS):
        yield grid_mesh(flags[index :: len(FLAG_COLOURS)], Paint(colour))


def _gable(s: float) -> Mesh:
    edges = [[(0, FRONT_ROW + 0.8, s), (DEPTH, BACK_ROW + 0.8, s)], [(0, 0, s), (DEPTH, 0, s)]]
    wall = grid_mesh(np.array(edges), Paint((0.6, 0.6, 0.6), glow=0.05, region=atlas.GABLE))
    _, top, _, bottom = atlas.GABLE
    return wall.having(
        UV.start + 1, np.interp(wall.vertices[:, POSITION][:, 1], (0, BACK_ROW + 0.8), (bottom, top))
    )


def grandstand(start: float, count: int, side: int, front: float) -> Mesh:
    """Of `count` bays, `front` metres from the middle of the track."""
    ends = start + BAY * np.arange(count + 1)
    bays, halves = spans(ends, side), spans(np.linspace(ends[0], ends[-1], 2 * count + 1), side)
    parts = [
        _crowd(bays),
        _roof(bays),
        *_frames(ends, side),
        *map(_gable, ends[[0, -1]]),
        along([(0, 1.3), (0, 0)], bays, CONCRETE),
        *(
            along(
                [(0, FRONT_ROW), (0, 1.3)],
                halves[turn::2],
                lit_hoarding(count + 3 * turn)._replace(colour=(0.5, 0.5, 0.5)),
            )
            for turn in (0, 1)
        ),
        along(
            [(DEPTH, EAVES), (DEPTH - 1.7, BACK_ROW)],
            bays,
            Paint((0.5, 0.5, 0.5), glow=0.7, region=atlas.SUITES),
        ),
        along([(3, 14.6), (3, 14.35)], bays.mean(axis=1)[:, None] + (-2, 2), STRIP_LIGHT),
    ]
    return join(parts).moved((side * front, 0, 0), (side, 1, 1))
