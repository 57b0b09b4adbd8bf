"""What stands beside the track. Each is modelled straight, in d, height and s, and then bent to fit."""

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..race.track import TUNNEL, TUNNEL_HEIGHT, WALL_NEAR, Floats
from . import signs
from .mesh import SKY, UV, Mesh, Paint, Region, box, rod, sheet

STEEL = Paint((0.07, 0.078, 0.09))
DARK = Paint((0.025, 0.028, 0.034))
CLADDING = Paint((0.3, 0.32, 0.35))
CONCRETE = Paint((0.6, 0.6, 0.62), region=signs.CONCRETE)
TURF = Paint((0.025, 0.048, 0.014))
PIT_FRONT = Paint((0.55, 0.55, 0.55), glow=0.75, region=signs.PITS)
STRIP_LIGHT = Paint((1.0, 0.86, 0.62), glow=3.0)
TUNNEL_LIGHT = Paint((1.0, 0.66, 0.3), glow=8.0)
BAY, TIERS = 16.0, 8
PIT_BAY = 20.0
TUNNEL_LAMPS = np.array([(d, 5.5, s) for s in np.arange(TUNNEL[0] + 4, TUNNEL[1], 9) for d in (-5.2, 5.2)])
FLAG_COLOURS = ((0.6, 0.02, 0.02), (0.7, 0.7, 0.7), (0.02, 0.1, 0.5), (0.8, 0.55, 0.02))


def along(outline: ArrayLike, s: ArrayLike, paint: Paint) -> Mesh:
    """An outline of d and height, top first, drawn out along `s`. A picture on it runs the way of `s`."""
    d, y = np.asarray(outline, float).T[..., None]
    return sheet(np.stack(np.broadcast_arrays(d, y, np.asarray(s)[..., None, :]), axis=-1), paint)


def facing(s: float, left: float, right: float, bottom: float, top: float, paint: Paint) -> Mesh:
    """A board across the track, for those who ride toward it."""
    return sheet([[(left, y, s), (right, y, s)] for y in (top, bottom)], paint)


def _lit(region: Region) -> Paint:
    return Paint(glow=0.22, region=region)


def _crowd(spans: Floats, side: int, front: float) -> Mesh:
    """Upright tiers, each with its own rows of the picture: on one slope the people would lean."""
    tier, bay, edge, end = np.indices((TIERS, len(spans), 2, 2))
    back, rise = tier / TIERS, (tier + 1 - edge) / TIERS
    points = np.stack([side * (front + 13 * back), 2.6 + 7.9 * rise, spans[bay, end]], axis=-1)
    seats = sheet(points, Paint((0.7, 0.72, 0.76), glow=0.05))
    left, top, right, bottom = signs.CROWD
    u, v = left + (right - left) * (bay % 2 + end) / 2, bottom + (top - bottom) * rise
    seats.vertices[:, UV], seats.vertices[:, SKY] = (
        np.column_stack([u.ravel(), v.ravel()]),
        1.3 - 0.9 * back.ravel(),
    )
    return seats


def grandstand(start: float, bays: int, side: int, front: float) -> Iterator[Mesh]:
    ends = start + BAY * np.arange(bays + 1)
    spans = np.column_stack([ends[:-1], ends[1:]])[:, ::-side]  # reading from the viewer's left

    def run(paint: Paint, *outline: tuple[float, float], s: ArrayLike = ends) -> Mesh:
        return along([(side * (front + d), y) for d, y in outline], s, paint)

    yield _crowd(spans, side, front)
    yield run(CONCRETE, (0, 2.6), (0, 0), s=spans)
    yield run(DARK, (13, 13.5), (13, 9))
    yield run(CLADDING, (0.5, 15.2), (7, 14.7), (13.5, 13.3)).having(SKY, 0.6)
    yield run(DARK, (0.5, 15.7), (0.5, 15.2))
    yield run(STRIP_LIGHT, (3, 14.6), (3, 14.35), s=spans.mean(axis=1)[:, None] + (-2, 2))

    def at_each_end(*outline: tuple[float, float, float]) -> Floats:
        return np.add(outline, (front, 0, 0)) * (side, 1, 1) + np.outer(ends, (0, 0, 1))[:, None]

    rib = [(13.3, 0, 0), (13.3, 17.5, 0), (1, 15.3, 0), (13, 12.3, 0)]
    yield rod([at_each_end(*piece) for piece in itertools.pairwise(rib)], 0.17, STEEL, 3)
    yield rod(at_each_end((1, 15.5, 0), (1, 19.5, 0)), 0.05, STEEL, 3)
    cloth = [[(1 + 0.6 * side * k, y - 0.07 * k * k, 0.3 * (k % 2)) for k in range(4)] for y in (19.5, 18.3)]
    flags = np.stack([at_each_end(*edge) for edge in cloth], axis=1)
    for index, colour in enumerate(FLAG_COLOURS):
        yield sheet(flags[index :: len(FLAG_COLOURS)], Paint(colour))
    for s in ends[[0, -1]]:
        gable = [
            [(side * (front + d), y, s) for d, y in edge]
            for edge in (((0, 3.4), (13, 11.3)), ((0, 0), (13, 0)))
        ]
        yield sheet(gable, Paint((0.2, 0.22, 0.25), region=signs.CONCRETE))


def pit_building(start: float, bays: int) -> Iterator[Mesh]:
    """On the left, with the control tower at its far end."""
    ends = start + PIT_BAY * np.arange(bays + 1)
    spans, front = np.column_stack([ends[:-1], ends[1:]]), -21.0
    yield along([(front, 10.5), (front, 0)], spans, PIT_FRONT)
    yield along([(front + 3, 11.3), (front + 3, 10.8)], ends, CLADDING)
    yield along([(front + 3, 10.8), (front, 10.5)], ends, STEEL)
    for index, span in enumerate(spans[::2]):
        yield along(
            [(front + 1, 13.7), (front + 1, 11.3)],
            span * 0.65 + span.mean() * 0.35,
            _lit(signs.HOARDINGS[index % 6]),
        )
    yield facing(start, front - 20, front, 0, 10.5, PIT_FRONT)
    tower = (front - 2, ends[-1] + 4)
    yield box((tower[0], 10, tower[1]), (6, 20, 6), CONCRETE)
    for height in (20, 23.2, 26.4):
        yield box((tower[0], height, tower[1]), (11, 0.9, 11), CLADDING)
    yield box((tower[0], 23.2, tower[1]), (9.5, 6, 9.5), Paint((0.03, 0.05, 0.06), glow=0.8))


def gantry(s: float, reach: float, sponsor: int) -> Iterator[Mesh]:
    """A lattice over the track, with a hoarding on each face."""
    low, high = 6.6, 8.7
    zigzag = [(d, (low, high)[index % 2], s) for index, d in enumerate(np.linspace(-reach, reach, 19))]
    yield rod(list(itertools.pairwise(zigzag)), 0.06, STEEL, 3)
    yield box([(0, low, s), (0, high, s)], (2 * reach, 0.2, 0.7), STEEL)
    yield box([(-reach, high / 2, s), (reach, high / 2, s)], (0.7, high + 0.2, 0.9), STEEL)
    for way in (1, -1):
        yield facing(s - 0.5 * way, -6 * way, 6 * way, low - 0.1, high + 0.1, _lit(signs.HOARDINGS[sponsor]))


START_LAMPS = np.array([(d, 5.9, -0.45) for d in np.linspace(-1.8, 1.8, 5)])


def start_lights() -> Iterator[Mesh]:
    yield box(START_LAMPS * (1, 1, 0), (0.65, 1.1, 0.6), DARK)
    yield box(np.add(START_LAMPS, (0, 0, 0.15)), (0.3, 0.3, 0.1), Paint((0.05, 1.0, 0.25), glow=4.0))


def tunnel() -> Iterator[Mesh]:
    start, end = TUNNEL
    s = np.linspace(start, end, round((end - start) / 4.5) + 1)
    angle = np.linspace(0, np.pi, 13)
    arch = np.column_stack([(WALL_NEAR + 0.3) * np.cos(angle), TUNNEL_HEIGHT * np.sin(angle) ** 0.55])
    spans = np.column_stack([s[:-1], s[1:]])
    for half in (arch[6::-1], arch[6:]):
        yield along(half[:5], spans, Paint((0.45, 0.45, 0.45), region=signs.CONCRETE))
        yield along(half[4:], spans, Paint((1.5, 1.5, 1.5), region=signs.CONCRETE))
    yield box(np.add(TUNNEL_LAMPS, (0, 0.25, 0)), (0.4, 0.1, 1.8), TUNNEL_LIGHT)
    hill = np.column_stack([38 * np.cos(angle), 11.5 * np.sin(angle) ** 1.5])
    collar = arch * (1.22, 1.4)
    yield along(hill, s[[0, -1]], TURF)
    for mouth, way in ((start, 1), (end, -1)):
        for inner, outer, paint in ((arch, collar, CONCRETE), (collar, hill, TURF)):
            yield sheet([[(d, y, mouth) for d, y in edge] for edge in (outer, inner)], paint)
        yield facing(mouth - 0.2 * way, -5.5 * way, 5.5 * way, 6.7, 8.7, _lit(signs.HOARDINGS[0]))


def beacons(places: Floats) -> Iterator[Mesh]:
    yield rod(places[:, None] * np.array([(1, 0, 1), (1, 1, 1)]), 0.045, STEEL, 3)
    yield box(places, (0.24, 0.16, 0.24), STRIP_LIGHT)


def floodlights(masts: Floats) -> Iterator[Mesh]:
    """From rows of d, height and s. Each has two banks of lamps, which look both ways along the track."""
    yield rod(masts[:, None] * np.array([(1, 0, 1), (1, 1.04, 1)]), [0.22, 0.11], STEEL, 5)
    bank = np.array(
        [[(0.3 + x + 0.3 * y, y, 0.9 - 0.45 * x + 0.3 * y) for x in (-1, 1)] for y in (0.55, -0.55)]
    )
    lamps = Paint((1.0, 0.95, 0.85), glow=9.0, region=signs.FLOODLIGHT)
    for way in (1, -1):
        turn = np.array([(-np.sign(d), 1, way) for d in masts[:, 0]])
        yield sheet(masts[:, None, None] + bank * turn[:, None, None], lamps)
