"""What the rider sees: the bars, the screen's frame, and the dash."""

import functools
from collections.abc import Iterator

import numpy as np
from PIL import Image

from ..race.pose import Bone
from ..race.riding import gear_and_revs
from ..race.track import Floats
from .bike import ALLOY, GOLD, MATT, TEAM, bike, windscreen
from .canvas import Canvas, Pixels
from .mesh import BONE, NORMAL, POSITION, SKY, Mesh, Paint, join, loft, rod, rounded, sheet

DASH_SIZE = (256, 128)
DASH_CENTRE, DASH_TILT = (0, 0.917, 0.585), 0.5
DASH_WIDTH, DASH_HEIGHT = 0.135, 0.0625
DASH_TOP = np.array([(-0.1, 0.905, 0.6), (-0.08, 0.96, 0.6), (0.08, 0.96, 0.6), (0.1, 0.905, 0.6)])
TRIM = Paint((0.02, 0.021, 0.025), 0.4)
LOWEST_SEEN, HINDMOST_SEEN = 0.68, 0.3  # the rest of the bike is out of sight from the seat
REV_LIGHTS = 20


def glass_outline() -> Floats:
    """Round what the rider sees of the windscreen, so that no drop lies over the dash."""
    grid = windscreen()
    return np.vstack([grid[0, ::2], grid[3, -1], DASH_TOP, grid[3, 0]])


def glass() -> Mesh:
    return sheet(windscreen(), Paint(region=(0, 0, 1, 1)))


def _on_dash(mesh: Mesh) -> Mesh:
    places, normals = mesh.vertices[:, POSITION], mesh.vertices[:, NORMAL]
    places[:, 2] += DASH_TILT * places[:, 1]
    normals[:, 1] -= DASH_TILT * normals[:, 2]
    return mesh.moved(DASH_CENTRE)


def dash() -> Mesh:
    face = [[(x * DASH_WIDTH, y * DASH_HEIGHT, -0.0005) for x in (0.5, -0.5)] for y in (0.5, -0.5)]
    return _on_dash(sheet(face, Paint(glow=0.9, gloss=0.2, region=(0, 0, 1, 1)))).having(SKY, 0.2)


def _knob(
    base: tuple[float, float, float], radius: float, height: float, paint: Paint, sides: int = 14
) -> Mesh:
    """Upright, with a bevelled top."""
    rises = np.outer([0, 0.7, 0.93, 1, 1.001], (0, height, 0))
    return rod(rises + base, np.array([1, 1, 0.93, 0.75, 0]) * radius, paint, sides)


def _cowl() -> Iterator[Mesh]:
    """The fairing's left cheek from inside: up to the screen's edge, and out over the bars."""
    sill = windscreen()[:, 0]
    inside = [
        (0.03, -0.22, 0),
        (-0.004, -0.05, 0),
        (-0.014, -0.006, 0),
        (-0.004, 0.006, 0),
        (0.012, 0.002, 0),
    ]
    shoulder = [(0.012, 0.002, 0), (0.024, 0.0, 0.004), (0.034, -0.01, 0.01)]
    for outline, paint in ((inside, TRIM), (shoulder, TEAM)):
        yield sheet(sill[::-1, None] + outline[::-1], paint)
        yield sheet(sill[:, None] + outline[::-1], paint)
    for bolt in sill[1::3]:
        yield _knob(bolt + np.array([-0.003, 0.003, 0]), 0.004, 0.004, GOLD, 6)


def _bars() -> Iterator[Mesh]:
    """The left half."""
    yield _knob((0.1, 0.872, 0.48), 0.022, 0.005, GOLD, 20)
    yield _knob((0.1, 0.874, 0.48), 0.017, 0.005, TRIM, 20)
    yield _knob((0.1, 0.878, 0.48), 0.008, 0.007, ALLOY, 6)
    yield rod([(0.24, 0.865, 0.5), (0.28, 0.86, 0.52), (0.37, 0.85, 0.49)], 0.006, ALLOY)
    cable = [(0.17, 0.87, 0.51), (0.14, 0.895, 0.56), (0.1, 0.88, 0.6), (0.06, 0.82, 0.6)]
    yield rod(rounded(cable, 3), 0.003, TRIM, 5)
    yield _knob((0.045, 0.873, 0.49), 0.006, 0.003, ALLOY, 6)


def cockpit() -> Mesh:
    wide, high = DASH_WIDTH / 2 + 0.011, DASH_HEIGHT / 2 + 0.009
    rings = [(0.03, 0.8), (0.004, 1), (0.0, 0.96), (0.0, 0.0)]
    housing = loft([(z, -high * size, high * size, wide * size) for z, size in rings], MATT, 32, 0.22)
    yoke = [
        (0.515, 0.86, 0.868, 0.09),
        (0.5, 0.85, 0.874, 0.13),
        (0.455, 0.85, 0.874, 0.13),
        (0.42, 0.855, 0.868, 0.04),
    ]
    fittings = [
        join([*_cowl(), *_bars()]).paired(),
        _on_dash(housing),
        rod(windscreen()[0], 0.0015, TRIM, 6),
        loft(yoke, TRIM, 16, 0.4),
        _knob((0, 0.872, 0.465), 0.016, 0.005, ALLOY, 6),
        _knob((-0.15, 0.885, 0.53), 0.014, 0.024, Paint((0.16, 0.09, 0.02), 1.0)),
        _knob((-0.15, 0.907, 0.53), 0.016, 0.008, MATT),
    ]
    whole = join([join(fittings).having(SKY, 0.8), bike(fine=True, seen_from_seat=True)])
    _, height, forward = whole.centres().T
    bone = whole.vertices[whole.triangles[:, 0], BONE]
    return whole.part((bone > Bone.HEAD) | ((height > LOWEST_SEEN) & (forward > HINDMOST_SEEN)))


@functools.lru_cache(maxsize=4)
def paint_dash(km_per_hour: int, place: int) -> Pixels:
    gear, revs = gear_and_revs(km_per_hour / 3.6)
    image = Image.new("RGBA", DASH_SIZE)
    with Canvas(image, (0, 0, 1, 1), (6, 10, 16)) as face:
        for light in range(REV_LIGHTS):
            share = light / REV_LIGHTS
            lit = (70, 230, 110) if share < 0.6 else (255, 200, 40) if share < 0.85 else (255, 50, 40)
            left = 0.04 + 0.92 * share
            face.box(lit if share < 2 * revs - 1 else (28, 34, 42), left, 0.07, left + 0.033, 0.25)
        face.words((255, 200, 40), str(gear), 0.15, 0.64, 0.62)
        face.words((235, 242, 250), str(km_per_hour), 0.53, 0.6, 0.44)
        face.words((130, 150, 170), "km/h", 0.53, 0.88, 0.13)
        face.words((110, 200, 255), f"P{place}", 0.87, 0.62, 0.26)
    return np.asarray(image)
