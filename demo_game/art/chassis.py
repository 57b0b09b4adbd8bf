"""What is under a bike's panels: wheels, forks, frame, engine and exhausts."""

from collections.abc import Iterator

import numpy as np

from ..race.pose import AT_REST, FRONT_AXLE, GRIP, PEG, REAR_AXLE, Bone, X
from .detail import MIDDLE, NEAR, Detail
from .finishes import ALLOY, CARBON, GOLD, MAGNESIUM, MATT, RUBBER, SHADOW, STEEL, TEAM, TITANIUM
from .mesh import BONE, COLOUR, Mesh, join, unit
from .shapes import box, lathe, rod, rounded

BAR_END = np.array(GRIP) + np.array([0.075, -0.008, -0.012])
RIM = 0.222
SPOKES = 7
FORK_FOOT, FORK_TOP = np.array(FRONT_AXLE + 0.1 * X), np.array([0.1, 0.87, 0.48])
BAR = np.array([FORK_TOP - (0, 0.022, -0.01), BAR_END])
# x, y, z and radius
SPAR = [
    (0.06, 0.77, 0.45, 0.06),
    (0.165, 0.69, 0.12, 0.07),
    (0.165, 0.58, -0.13, 0.07),
    (0.14, 0.34, -0.2, 0.04),
]
SWINGARM = [
    (0.125, 0.43, -0.16, 0.06),
    (0.145, 0.38, -0.38, 0.1),
    (0.135, 0.325, -0.68, 0.04),
    (0.13, 0.32, -0.77, 0.02),
]
PIPES = (
    [
        (-0.12, 0.22, -0.15, 0.028),
        (-0.185, 0.27, -0.4, 0.036),
        (-0.205, 0.37, -0.6, 0.05),
        (-0.21, 0.42, -0.69, 0.052),
    ],
    [(0.02, 0.6, -0.35, 0.026), (0, 0.7, -0.62, 0.03), (0, 0.765, -0.82, 0.04), (0, 0.79, -0.91, 0.042)],
)
HEAT_TINTS = [(0.2, 0.11, 0.04), (0.06, 0.06, 0.2), (0.2, 0.14, 0.1), TITANIUM.colour]


def _wheel(radius: float, half_width: float, detail: Detail) -> Iterator[Mesh]:
    sides = round(detail.sides * (4 if detail >= NEAR else 3.1))
    across = np.linspace(-1.9, 1.9, min(detail.sides + 1, 11))
    crown = (radius - RIM) / (1 - np.cos(across[0]))
    tyre = np.column_stack([half_width * np.sin(across), radius - crown * (1 - np.cos(across))])
    yield lathe(tyre, RUBBER, sides)
    edge = tyre[-1, 0] + 0.002
    # The gap in the stripe is what shows that the wheel turns.
    stripe, pieces = [(edge, RIM + 0.002), (edge - 0.012, RIM - 0.014)], sides * 5 // 6
    yield lathe(stripe, TEAM, pieces, (0, 2 * np.pi * pieces / sides)).paired()
    if detail >= MIDDLE:
        yield lathe([(edge, RIM), (-edge, RIM)], CARBON, sides)
    if detail >= NEAR:
        turns = np.arange(SPOKES) * 2 * np.pi / SPOKES
        spokes = [[(0, 0, 0), (0, RIM * np.cos(turn), RIM * np.sin(turn))] for turn in turns]
        yield rod(spokes, [0.017, 0.009], CARBON, 3, sideways=X)
        yield lathe([(-0.1, 0.035), (0.1, 0.035)], STEEL, detail.sides)


def _discs(x: float, radius: float, detail: Detail) -> Iterator[Mesh]:
    sides = 3 * detail.sides - 2
    inner = 0.72 * radius * (detail >= MIDDLE)
    yield lathe([(x, radius), (x, inner)], STEEL, sides)
    if inner:
        yield lathe([(x, inner), (x + 0.01, 0)], MAGNESIUM, sides)


def wheels(detail: Detail) -> Iterator[Mesh]:
    for bone, half_width, disc in ((Bone.FRONT_WHEEL, 0.064, 0.165), (Bone.REAR_WHEEL, 0.102, 0.11)):
        axle = AT_REST[bone]
        parts = [*_wheel(axle[3].y, half_width, detail), join(_discs(0.066, disc, detail)).paired()]
        yield join(parts).placed(axle).having(BONE, bone)


def _beam(knots: list[tuple[float, float, float, float]], detail: Detail) -> Mesh:
    curve = rounded(knots, detail.steps * 0.66)
    sides = 4 if detail < NEAR else detail.sides + 2
    return rod(curve[:, :3], curve[:, 3], ALLOY, sides, flat=0.022 / curve[:, 3], square=0.4, sideways=X)


def _exhausts(detail: Detail) -> Iterator[Mesh]:
    sides = detail.sides + 2 * (detail >= NEAR)
    for knots in PIPES:
        curve = rounded(np.hstack([knots, HEAT_TINTS]), detail.steps / 2)
        path, radius, tint = curve[:, :3], curve[:, 3], curve[:, 4:]
        yield rod(path, radius, TITANIUM, sides).having(COLOUR, tint.repeat(sides + 1, axis=0))
        back = 0.004 * unit(path[-1] - path[-2])
        yield rod([path[-1], path[-1] + back], [0.82 * radius[-1], 0], SHADOW, sides)
        if detail >= NEAR:
            yield rod([path[-1] - back, path[-1] + back], np.array([1.03, 0.72]) * radius[-1], ALLOY, sides)


def _fittings(sides: int) -> Iterator[Mesh]:
    """The left of each pair of things too small to see from afar."""
    yield rod(BAR, 0.015, MATT, sides)
    yield rod([(0.12, PEG.y - 0.03, PEG.z), (PEG.x + 0.06, PEG.y - 0.03, PEG.z)], 0.011, ALLOY, 4)
    yield rod([(0.15, 0.5, -0.17), (0.15, PEG.y - 0.03, PEG.z)], [0.035, 0.02], STEEL, 4, flat=0.3)
    caliper = [(0.085, 0.22, 0.63), (0.085, 0.25, 0.61), (0.085, 0.35, 0.6), (0.085, 0.38, 0.61)]
    yield rod(caliper, [0, 0.03, 0.03, 0], GOLD, 4, sideways=X)
    cover = lathe([(0.13, 0.095), (0.185, 0.085), (0.195, 0)], MAGNESIUM, sides + 4)
    yield cover.moved((0, 0.44, -0.05))
    yield lathe([(0.14, 0.024), (0.166, 0.02), (0.168, 0)], GOLD, sides).moved(REAR_AXLE)


def chassis(detail: Detail) -> Iterator[Mesh]:
    seal = FORK_FOOT + 0.36 * (FORK_TOP - FORK_FOOT)
    left = [
        _beam(SWINGARM, detail),
        rod([FORK_FOOT, FORK_TOP if detail < MIDDLE else seal], 0.024, STEEL, detail.sides),
    ]
    yield box((0, 0.47, -0.12), (0.25, 0.4, 0.36), SHADOW)
    if detail >= MIDDLE:
        left += [_beam(SPAR, detail), rod([seal, FORK_TOP], 0.028, GOLD, detail.sides)]
        yield from _exhausts(detail)
    if detail >= NEAR:
        left += _fittings(detail.sides)
        runs = [
            [(0.112, 0.42 + 0.045 * way, -0.15), (0.112, REAR_AXLE.y + 0.105 * way, REAR_AXLE.z)]
            for way in (1, -1)
        ]
        yield rod(runs, 0.009, MAGNESIUM, 4)  # the chain, and its turn round the sprocket
        yield lathe([(0.102, 0.114), (0.12, 0.114), (0.12, 0.09)], MAGNESIUM, detail.sides, (0, np.pi)).moved(
            REAR_AXLE
        )
    yield join(left).paired()
