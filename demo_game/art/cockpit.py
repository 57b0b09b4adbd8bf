"""What the rider sees: the inside of the fairing, the bars, the dash and the windscreen."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from pyglm import glm

from ..race.pose import X, Y, Z
from ..race.track import FloatArray
from . import dash
from .bike import shaded
from .bodywork import NOSE, windscreen
from .canvas import WHOLE
from .chassis import BAR, FORK_TOP
from .detail import CLOSE
from .finishes import ALLOY, GOLD, MATT, SHADOW, STEEL, TEAM
from .mesh import POSITION, SKY, Mesh, Paint, grid_mesh, join
from .rider import arms
from .shapes import both_halves, loft, rod, rounded, surface

DASH = glm.translate(glm.vec3(0, 0.928, 0.62)) * glm.rotate(0.42, X)
DASH_HALF_SIZE = 0.092, 0.05
BACKLIGHT = 0.1  # the dash's glow on what is round it, so that the night leaves something to see
WEAVE = Paint((0.05, 0.053, 0.06), 0.8, region=dash.WEAVE)
PLASTIC = Paint((0.022, 0.023, 0.027), 0.5)
POLISHED_EDGE = Paint((0.3, 0.36, 0.4), 1.0, BACKLIGHT / 2)
BRAKE_FLUID = Paint((0.22, 0.1, 0.012), 1.5, BACKLIGHT)
RED, BLUE, YELLOW, GREEN = (0.22, 0.004, 0.003), (0.005, 0.04, 0.25), (0.3, 0.2, 0.005), (0.005, 0.15, 0.02)
# x and z, from the front round the left to the back
YOKE_OUTLINE = [
    (0, 0.512),
    (0.06, 0.514),
    (0.11, 0.514),
    (0.134, 0.484),
    (0.115, 0.449),
    (0.06, 0.44),
    (0, 0.424),
]
HOSE = np.array([(0.14, 0.885, 0.57), (0.115, 0.86, 0.61), (0.1, 0.76, 0.6)])
RESERVOIR = np.array([-0.15, 0.884, 0.545])
YOKE_TOP = 0.872
HINDMOST_SEEN = 0.16
DEPTH_SHADE = (0.83, 0.89), (0.3, 1.1)  # heights, and the share of the sky that gets down to each


def glass() -> Mesh:
    return grid_mesh(windscreen(3), Paint(region=WHOLE))


def display() -> Mesh:
    wide, high = dash.DISPLAY_HALF_SIZE
    face = [[(x, y, -0.0005) for x in (wide, -wide)] for y in (high, -high)]
    return grid_mesh(face, Paint(glow=0.9, gloss=0.2, region=WHOLE)).placed(DASH).having(SKY, 0.2)


def _knob(base: ArrayLike, radius: float, height: float, paint: Paint, sides: int = 16) -> Mesh:
    """Upright, with a bevelled top. One for each row of `base`."""
    path = np.reshape(base, (-1, 1, 3)) + np.outer([0, 0.75, 1, 1.02], (0, height, 0))
    return rod(path, np.array([1, 1, 0.82, 0]) * radius, paint, sides)


def _lining() -> Iterator[Mesh]:
    """The fairing from inside, ever darker toward the nose, and the duct that runs back from its intake."""
    inside = grid_mesh(surface(NOSE[:, ::-1], 2), WEAVE)
    _, height, forward = inside.vertices[:, POSITION].T
    yield inside.having(SKY, np.interp(height - 0.4 * forward, (0.42, 0.68), (0.25, 1.9))).paired()
    duct = [(0.9, 0.66, 0.76, 0.12), (0.65, 0.66, 0.83, 0.085), (0.5, 0.66, 0.84, 0.06)]
    yield loft(duct, WEAVE, 10, 0.6).having(SKY, 0.45)
    floor = [[(x, 0.69, z) for x in (wide, -wide)] for z, wide in ((0.9, 0.14), (0.6, 0.25), (0.3, 0.24))]
    yield grid_mesh(floor, SHADOW)


def _dash() -> Mesh:
    wide, high = DASH_HALF_SIZE
    rings = [(0.03, 0.9), (0.005, 1), (0.0005, 0.985), (0, 0.95), (0, 0)]
    sections = [(z, -high * size, high * size, wide * size) for z, size in rings]
    return dash.BEZEL.onto(loft(sections, Paint((0.6, 0.6, 0.6), 0.4, BACKLIGHT), 32, 0.25), X, Y).placed(
        DASH
    )


def _yoke() -> Mesh:
    x, z = np.transpose(YOKE_OUTLINE)
    left = rounded(np.column_stack([x, 0 * x, z]), 3)
    edge, middle = both_halves(left), np.array([0, 0, 0.475])
    rings = [
        middle + (edge - middle) * (1 - inset / 0.13, 1, 1 - inset / 0.04) + (0, YOKE_TOP - drop, 0)
        for inset, drop in ((0.04, 0), (0.004, 0), (0.001, 0.001), (0, 0.004), (0, 0.022))
    ]
    return dash.YOKE.onto(grid_mesh(rings, Paint((0.16, 0.165, 0.18), 1.9, BACKLIGHT / 2)), X, Z)


def _on_bar(share: float, up: float = 0.0, forward: float = 0.0) -> FloatArray:
    return np.asarray(BAR[0] + share * (BAR[1] - BAR[0]) + (0, up, forward))


def _controls() -> Iterator[Mesh]:
    """The left fork's top and the left bar."""
    top = np.array([FORK_TOP[0], YOKE_TOP, FORK_TOP[2]])
    yield _knob(top, 0.0265, 0.0006, SHADOW)
    yield _knob(top, 0.0235, 0.007, GOLD, 24)
    yield _knob(top, 0.0185, 0.0085, PLASTIC)
    yield _knob(top, 0.0105, 0.016, ALLOY._replace(colour=BLUE), 12)
    yield _knob(top, 0.004, 0.021, ALLOY, 8)
    yield rod([top - (0, 0.02, 0), top - (0, 0.2, -0.085)], 0.029, GOLD, 10).having(SKY, 0.25)
    yield rod(BAR, 0.012, STEEL, 8)
    pod = [_on_bar(share) for share in (0.3, 0.31, 0.34, 0.45, 0.48)]
    yield rod(pod, [0.012, 0.021, 0.024, 0.024, 0.015], PLASTIC, 12, square=0.6)
    lever = [
        _on_bar(0.25, 0.005, 0.01),
        _on_bar(0.3, 0.008, 0.055),
        _on_bar(0.55, 0, 0.075),
        _on_bar(1, -0.01, 0.085),
    ]
    yield rod(rounded(lever, 3), 0.0045, ALLOY, 6, flat=1.8)
    hose = [_on_bar(0.28, 0.01, 0.04), *HOSE]
    yield rod(rounded(hose, 4), 0.003, STEEL, 5)
    yield rod([(0.06, 0.89, 0.62), (0.045, 0.82, 0.56)], 0.005, STEEL, 5)  # the dash's stay
    sill = surface(NOSE, 3)[0]
    yield _knob(np.add(sill[3:10:2], (-0.002, 0.004, -0.003)), 0.0036, 0.004, ALLOY, 8)


def _one_sided() -> Iterator[Mesh]:
    """The stem's nut, the steering damper, the buttons, and the brake's reservoir."""
    yield _knob((0, YOKE_TOP, 0.466), 0.018, 0.005, ALLOY._replace(colour=RED), 24)
    yield _knob((0, YOKE_TOP + 0.003, 0.466), 0.0105, 0.0025, MATT)
    damper = [(x, 0.868, 0.538) for x in (-0.085, -0.046, -0.045, -0.04, 0.04, 0.045, 0.046, 0.075)]
    yield rod(damper, [0.004, 0.004, 0.009, 0.011, 0.011, 0.009, 0.004, 0.004], STEEL, 10)
    buttons = (
        (1, 0.36, -0.012, RED),
        (1, 0.43, -0.012, YELLOW),
        (1, 0.36, 0.006, BLUE),
        (1, 0.43, 0.006, GREEN),
    )
    for side, share, forward, colour in (*buttons, (-1, 0.39, -0.006, RED)):
        base = _on_bar(share, 0.02, forward) * (side, 1, 1)
        yield _knob(base, 0.0048, 0.007, Paint(colour, 0.7, BACKLIGHT), 10)
    yield _knob(RESERVOIR, 0.0145, 0.022, BRAKE_FLUID)
    yield _knob(np.add(RESERVOIR, (0, 0.02, 0)), 0.0165, 0.008, PLASTIC)
    yield rod([RESERVOIR, _on_bar(0.28, 0, 0.03) * (-1, 1, 1)], 0.004, PLASTIC, 5)


def fittings() -> Mesh:
    """What takes the cockpit's own texture."""
    screen = windscreen(6)
    edge = rod(screen[0], 0.0011, POLISHED_EDGE, 4)
    controls = join([join(_controls()).paired(), *_one_sided()])
    sky = controls.vertices[:, SKY] * np.interp(controls.vertices[:, POSITION][:, 1], *DEPTH_SHADE)
    return join([_dash(), _yoke(), controls.having(SKY, sky), edge, *_lining()])


def in_livery() -> Mesh:
    """What takes the team's: the fairing's rolled edge, and the rider's hands."""
    lip = rod(rounded(both_halves(NOSE[0]), 5), 0.0065, TEAM, 6)
    hands = shaded(arms(CLOSE))
    return join([hands.part(hands.centres()[:, 2] > HINDMOST_SEEN), lip])
