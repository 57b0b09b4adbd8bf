"""A racing bike's panels. Each is a grid of points on the left side, rounded; a crease is where two meet."""

from collections.abc import Iterator

import numpy as np

from ..race.pose import FRONT_AXLE, REAR_AXLE, TAIL_LIGHT, X, Y, Z
from ..race.track import FloatArray
from . import livery
from .canvas import Picture
from .detail import CLOSE, MIDDLE, NEAR, Detail
from .finishes import ALLOY, CARBON, LACQUER, LINING, MATT, RAIN_LIGHT, SHADOW, TEAM
from .mesh import Mesh, grid_mesh, join
from .shapes import both_halves, box, lathe, loft, rod, rounded, surface

# fmt: off
# Rings from the screen's sill forward to the air intake, each from the middle outward and down.
NOSE = np.array([
    [(0, .905, .815), (.09, .9, .775), (.16, .905, .665), (.205, .915, .52),
     (.275, .82, .555), (.24, .68, .57)],
    [(0, .872, .875), (.075, .863, .85), (.148, .848, .785), (.205, .825, .72),
     (.232, .755, .715), (.2, .665, .73)],
    [(0, .825, .94), (.055, .818, .928), (.11, .8, .897), (.15, .772, .868),
     (.16, .722, .86), (.13, .672, .86)],
    [(0, .772, .99), (.035, .772, .986), (.066, .768, .975), (.088, .752, .962),
     (.083, .716, .956), (.055, .69, .955)],
])
SCREEN = np.array([
    [(0, 1.135, .465), (.105, 1.117, .455), (.185, 1.035, .455), (.207, .92, .49)],
    [(0, 1.05, .645), (.1, 1.032, .62), (.174, .976, .565), (.207, .917, .505)],
    NOSE[0, :4],
])
# From the top down, each from the front back.
FAIRING = np.array([
    [(.17, .7, .76), (.225, .73, .58), (.225, .755, .4), (.195, .735, .21), (.17, .68, .07)],
    [(.205, .61, .63), (.258, .63, .5), (.268, .635, .34), (.24, .6, .16), (.19, .56, .01)],
    [(.185, .45, .47), (.23, .455, .39), (.245, .46, .26), (.228, .44, .11), (.185, .42, -.03)],
    [(.16, .29, .43), (.215, .29, .35), (.24, .29, .2), (.218, .29, 0), (.165, .31, -.22)],
    [(.11, .16, .45), (.155, .15, .35), (.175, .145, .15), (.16, .145, -.1), (.12, .19, -.41)],
    [(0, .125, .42), (0, .115, .34), (0, .115, .15), (0, .115, -.1), (0, .15, -.36)],
])
# From the tip forward to the tank, each from the middle outward and down.
TAIL = np.array([
    [(0, 1.015, -.99), (.045, 1.008, -.985), (.074, .965, -.975), (.052, .875, -.96), (0, .865, -.96)],
    [(0, .992, -.78), (.07, .98, -.78), (.125, .91, -.78), (.092, .79, -.77), (0, .775, -.77)],
    [(0, .955, -.585), (.085, .942, -.58), (.152, .855, -.57), (.11, .725, -.56), (0, .7, -.56)],
    [(0, .85, -.51), (.09, .848, -.5), (.148, .815, -.47), (.112, .69, -.45), (0, .66, -.45)],
    [(0, .82, -.1), (.07, .815, -.1), (.112, .775, -.1), (.125, .6, -.12), (0, .56, -.12)],
])
# z, bottom, top, half width
TANK = [
    (.39, .74, .8, .02), (.35, .68, .88, .125), (.17, .62, .925, .175), (-.02, .6, .93, .15),
    (-.14, .6, .89, .11), (-.19, .62, .8, .05),
]
WING = [
    (.08, .715, .945), (.2, .71, .9), (.295, .715, .84), (.315, .68, .835), (.295, .635, .83), (.16, .64, .83)
]
# From the root up: x, y and z, and half the chord
FIN = [(.058, .935, -.85, .07), (.08, .99, -.87, .06), (.1, 1.03, -.9, .044), (.105, 1.04, -.92, .012)]
# Behind the nose: its stay, the radiator's hose and a brake line. Each is a path, a radius and a paint.
PLUMBING = (
    ([(.268, .81, .565), (.05, .85, .56)], .006, ALLOY),
    ([(.2, .68, .55), (.19, .77, .55), (.14, .8, .52), (.05, .79, .5)], .014, LINING),
    ([(.21, .68, .59), (.215, .8, .585), (.19, .87, .55), (.15, .875, .5)], .003, ALLOY),
)
# fmt: on
FACE_WIDTH = 0.41  # the share of the nose that is painted from ahead; its cheeks are painted from the side
WING_CHORD, WING_THICKNESS = 0.15, 0.014
MUDGUARD = [(-0.078, 0.265), (-0.062, 0.31), (0, 0.328), (0.062, 0.31), (0.078, 0.265)]  # x and radius


def windscreen(steps: float) -> FloatArray:
    """A grid from the upper edge down to the nose, right to left."""
    return surface(both_halves(SCREEN), steps)


def _flanks(left: Mesh, pictures: tuple[Picture, Picture]) -> Mesh:
    """Each side has its own picture, so that words read the right way on both."""
    sides = zip(pictures, (left, left.mirrored()), strict=True)
    return join(picture.onto(side, Z, Y) for picture, side in sides)


def _nose(detail: Detail) -> Iterator[Mesh]:
    skin = surface(both_halves(NOSE), detail.steps)
    cowl, columns = grid_mesh(skin, LACQUER), skin.shape[1] - 1
    leftward = (np.arange(len(cowl.triangles)) // 2 % columns + 0.5) / columns * 2 - 1
    yield livery.NOSE.onto(cowl.part(np.abs(leftward) < FACE_WIDTH), X, livery.UP_THE_NOSE)
    yield _flanks(cowl.part(leftward >= FACE_WIDTH), livery.FAIRINGS)
    yield grid_mesh(skin[:, [-1, 0]], CARBON)
    mouth = np.vstack([skin[-1], skin[-1, :1]])
    yield grid_mesh([mouth, np.broadcast_to(mouth.mean(axis=0) - (0, 0, 0.05), mouth.shape)], SHADOW)
    if detail >= MIDDLE:
        yield grid_mesh(
            [np.broadcast_to((0, 0.76, 0.72), skin[0].shape), skin[0]], LINING
        )  # shuts it from behind


def _rolled_edges(detail: Detail) -> Mesh:
    """They give the panels a thickness."""
    edges = (surface(NOSE, detail.steps)[0, 3 * int(detail.steps) :], rounded(FAIRING[0], detail.steps))
    return join(rod(edge, 0.005, CARBON, 5) for edge in edges).paired()


def _fairing(detail: Detail) -> Iterator[Mesh]:
    panels = [FAIRING[:2], FAIRING[1:4], FAIRING[3:]] if detail >= MIDDLE else [FAIRING]
    yield _flanks(join(grid_mesh(surface(panel, detail.steps), LACQUER) for panel in panels), livery.FAIRINGS)
    if detail == CLOSE:
        yield _rolled_edges(detail)
        yield join(rod(rounded(path, 3), radius, paint, 8) for path, radius, paint in PLUMBING).paired()
    # Across the front is the radiator; across the back, the dark of the engine bay.
    for edge, inward in ((FAIRING[:, 0], -1), (FAIRING[:, -1], 1)):
        across = np.stack([edge * (-1, 1, 1), edge], axis=1)[:, ::-inward]
        yield grid_mesh(across[[0, 1, 2, 4]], SHADOW)
    yield grid_mesh(np.stack([FAIRING[0], FAIRING[0] * (-1, 1, 1)], axis=1)[::-2, ::-1], SHADOW)


def _tail(detail: Detail) -> Iterator[Mesh]:
    ribs = rounded(TAIL, max(detail.steps, 1)).swapaxes(0, 1)
    top = rounded(both_halves(ribs[:3].swapaxes(0, 1)).swapaxes(0, 1), detail.steps).swapaxes(0, 1)
    yield livery.TAIL.onto(grid_mesh(top, LACQUER), X, Z)
    yield _flanks(grid_mesh(ribs[2:4, ::-1], LACQUER), livery.TAIL_SIDES)
    yield grid_mesh(both_halves(ribs[:2:-1].swapaxes(0, 1))[::-1], CARBON)
    rim = np.vstack([top[0], TAIL[0, 3:], TAIL[0, 3:4] * (-1, 1, 1), top[0, :1]])
    yield grid_mesh([np.broadcast_to(rim.mean(axis=0), rim.shape), rim], MATT)
    yield box(TAIL_LIGHT + 0.015 * Z, (0.036, 0.07, 0.02), RAIN_LIGHT)


def _wings(detail: Detail) -> Iterator[Mesh]:
    """The left ones: a box at the nose, whose leading edge is WING, and a fin on the tail."""
    chord = np.array([0, -0.24, 0.97])
    path, sides = rounded(WING, 0.4 * detail.steps**2 + 0.2) - chord * WING_CHORD / 2, 4 * (detail.sides // 4)
    yield rod(
        path,
        WING_THICKNESS / 2,
        LACQUER._replace(region=livery.WING),
        sides,
        flat=WING_CHORD / WING_THICKNESS,
        sideways=chord,
    )
    if detail >= NEAR:
        fin, paint = rounded(FIN, detail.steps / 2), LACQUER._replace(region=livery.FIN)
        yield rod(fin[:, :3], fin[:, 3] / 10, paint, sides, flat=10, sideways=Z)


def _tank(detail: Detail) -> Mesh:
    sections = rounded(TANK, detail.steps * 0.7)
    return loft(sections, LACQUER._replace(region=livery.TANK), 2 * detail.sides, 0.7, 0.15)


def bodywork(detail: Detail) -> Iterator[Mesh]:
    """All but the windscreen."""
    yield from (*_nose(detail), *_fairing(detail), *_tail(detail), _tank(detail))
    guard = rounded(MUDGUARD, max(detail.steps, 1) / 2)
    yield lathe(guard, TEAM, detail.sides, (-1.0, 0.75)).moved(FRONT_AXLE)
    if detail >= MIDDLE:
        yield join(_wings(detail)).paired()
    if detail >= NEAR:
        yield lathe(guard, CARBON, detail.sides, (-1.3, -0.1)).moved(REAR_AXLE, (1.45, 1.06, 1.06))
