"""The pits and their tower, the gantries, the marshals' huts and the lamps."""

from collections.abc import Iterator

import numpy as np

from ..race.track import FloatArray
from . import atlas
from .mesh import Mesh, Paint, grid_mesh
from .shapes import box, rod
from .trackside import (
    CAST_CONCRETE,
    CLADDING,
    DARK,
    STEEL,
    STRIP_LIGHT,
    along,
    facing,
    lit_hoarding,
    spans,
    struts,
)

PIT_BAY, PIT_FRONT = 20.0, -21.0
GARAGES = Paint((0.55, 0.55, 0.55), glow=0.75, region=atlas.PITS)
START_LAMPS = np.array([(d, 5.9, -0.45) for d in np.linspace(-1.8, 1.8, 5)])
_SQUARE = np.array([(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1), (-1, 0, -1)])


def _walls(feet: FloatArray, top: tuple[float, float], bottom: tuple[float, float], paint: Paint) -> Mesh:
    """Four, with a picture each, round each row of `feet`. Top and bottom are a half width and a height."""
    rings = np.array([_SQUARE * half + (0, y, 0) for half, y in (top, bottom)])
    faces = np.stack([rings[:, side : side + 2] for side in range(4)])
    return grid_mesh(np.reshape(feet, (-1, 1, 1, 1, 3)) + faces, paint)


def _tower(foot: FloatArray) -> Iterator[Mesh]:
    yield _walls(foot, (3, 20), (3, 0), CAST_CONCRETE)
    yield _walls(foot, (3.05, 18.5), (3.05, 6), Paint((0.7, 0.7, 0.7), glow=0.6, region=atlas.SCOREBOARD))
    for floor in (20.0, 23.2):
        yield _walls(foot, (5.3, floor + 3), (4.6, floor), GARAGES._replace(region=atlas.SUITES))
    yield box(foot + np.outer((19.9, 23.1, 26.4), (0, 1, 0)), (11.2, 0.5, 11.2), CLADDING)
    yield rod(foot + np.array([(2, 26, 0), (2, 34, 0)]), [0.14, 0.04], STEEL, 3)


def pit_building(start: float, count: int) -> Iterator[Mesh]:
    """On the left, with the control tower at its far end."""
    ends = start + PIT_BAY * np.arange(count + 1)
    yield along([(PIT_FRONT, 10.5), (PIT_FRONT, 0)], spans(ends), GARAGES)
    yield along([(PIT_FRONT + 3, 11.3), (PIT_FRONT + 3, 10.8)], ends, CLADDING)
    yield along(
        [(PIT_FRONT + 3, 10.8), (PIT_FRONT, 10.5)],
        spans(ends),
        Paint((0.4, 0.4, 0.4), glow=0.1, region=atlas.ROOF),
    )
    for sponsor, span in enumerate(spans(ends)[::2]):
        yield along(
            [(PIT_FRONT + 1, 13.7), (PIT_FRONT + 1, 11.3)],
            span * 0.65 + span.mean() * 0.35,
            lit_hoarding(sponsor),
        )
    for s in ends[[0, -1]]:
        yield facing(s, PIT_FRONT - 20, PIT_FRONT, 0, 10.5, GARAGES)
    yield from _tower(np.array([PIT_FRONT - 2, 0, ends[-1] + 4]))


def gantry(s: float, reach: float, sponsor: int) -> Iterator[Mesh]:
    """A lattice over the track, with a hoarding on each face."""
    low, high, leg = 6.6, 8.7, 0.9
    yield struts(
        [(d, (low, high)[index % 2], s) for index, d in enumerate(np.linspace(-reach, reach, 19))], 0.06
    )
    yield box([(0, low, s), (0, high, s)], (2 * (reach + leg), 0.2, 0.7), STEEL)
    rungs = [(reach + leg * (index % 2), y, s) for index, y in enumerate(np.linspace(0, high, 9))]
    yield struts(rungs, 0.055).paired()
    yield struts([[(reach, y, s), (reach + leg, y, s)] for y in (0, high)], 0.14).paired()
    for way in (1, -1):
        yield facing(s - 0.5 * way, -6 * way, 6 * way, low - 0.1, high + 0.1, lit_hoarding(sponsor))


def start_lights() -> Iterator[Mesh]:
    yield box(START_LAMPS * (1, 1, 0), (0.65, 1.1, 0.6), DARK)
    yield box(np.add(START_LAMPS, (0, 0, 0.15)), (0.3, 0.3, 0.1), Paint((0.05, 1.0, 0.25), glow=4.0))


def marshal_huts(feet: FloatArray) -> Iterator[Mesh]:
    yield _walls(feet, (1.2, 3.1), (1.2, 1), Paint((0.6, 0.6, 0.6), glow=0.2, region=atlas.MARSHALS))
    yield _walls(feet, (1, 1), (1, 0), DARK)
    yield _walls(feet, (0, 3.7), (1.55, 3.05), Paint((0.5, 0.1, 0.012)))


def beacons(positions: FloatArray) -> Iterator[Mesh]:
    yield struts([positions * (1, 0, 1), positions], 0.045)
    yield box(positions, (0.24, 0.16, 0.24), STRIP_LIGHT)


def floodlights(masts: FloatArray) -> Iterator[Mesh]:
    """From rows of d, height and s. Each has two banks of lamps, which look both ways along the track."""
    yield rod(masts[:, None] * np.array([(1, 0, 1), (1, 1.04, 1)]), [0.22, 0.11], STEEL, 5)
    bank = np.array(
        [[(0.3 + x + 0.3 * y, y, 0.9 - 0.45 * x + 0.3 * y) for x in (-1, 1)] for y in (0.55, -0.55)]
    )
    lamps = Paint((1.0, 0.95, 0.85), glow=9.0, region=atlas.FLOODLIGHT)
    for way in (1, -1):
        turn = np.array([(-np.sign(d), 1, way) for d in masts[:, 0]])
        yield grid_mesh(masts[:, None, None] + bank * turn[:, None, None], lamps)
