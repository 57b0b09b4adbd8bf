"""A racing motorcycle. x is left, y up and z forward, in metres, from the ground between the wheels."""

from collections.abc import Iterator

import numpy as np

from ..race.pose import FRONT_AXLE, GRIP, PEG, REAR_AXLE, TAIL_LIGHT, Bone
from ..race.track import Floats
from . import livery
from .mesh import BONE, NORMAL, POSITION, SKY, UV, Mesh, Paint, box, join, lathe, loft, rod, rounded, sheet
from .rider import rider

BODY = Paint(livery.WET, 1.0)
TEAM = Paint(livery.WET, 1.0, region=livery.MAIN)
NUMBER = Paint(livery.WET, 1.0, region=livery.PLATE)
CARBON = Paint((0.014, 0.015, 0.018), 0.6)
MATT = Paint((0.012, 0.012, 0.014), 0.12)
RUBBER = Paint((0.006, 0.006, 0.007), 0.3)
ALLOY = Paint((0.075, 0.078, 0.088), 1.3)
GOLD = Paint((0.14, 0.075, 0.012), 1.3)
TITANIUM = Paint((0.1, 0.08, 0.07), 1.4)
LAMP = Paint((1.0, 0.02, 0.012), glow=5.0)
VISOR = Paint((0.004, 0.006, 0.012), 0.8)

# fmt: off
# z, bottom, top, half width
NOSE = [
    (1.02, 0.75, 0.76, 0.01), (0.99, 0.71, 0.8, 0.075), (0.9, 0.67, 0.855, 0.15), (0.77, 0.64, 0.895, 0.21),
    (0.62, 0.6, 0.895, 0.245),
]
FAIRING = [
    (0.66, 0.56, 0.8, 0.215), (0.5, 0.36, 0.8, 0.235), (0.38, 0.15, 0.79, 0.24), (0.15, 0.125, 0.72, 0.225),
    (-0.05, 0.125, 0.52, 0.18), (-0.25, 0.135, 0.33, 0.145), (-0.44, 0.17, 0.22, 0.09),
]
TANK = [
    (0.37, 0.72, 0.84, 0.04), (0.32, 0.68, 0.91, 0.135), (0.14, 0.62, 0.95, 0.17), (-0.04, 0.6, 0.935, 0.145),
    (-0.16, 0.6, 0.83, 0.1),
]
TAIL = [
    (-0.1, 0.6, 0.82, 0.11), (-0.4, 0.68, 0.84, 0.13), (-0.53, 0.73, 0.94, 0.145), (-0.72, 0.8, 0.985, 0.125),
    (-0.93, 0.875, 1.0, 0.075), (-0.99, 0.9, 0.985, 0.05), (-0.995, 0.94, 0.945, 0.0),
]
# fmt: on


def _in_livery(body: Mesh) -> Mesh:
    """Project each flank's painting onto its side."""
    left = body.centres()[:, 0] > 0
    halves = body.part(left), body.part(~left)
    for half, (start, top, end, bottom), way in zip(
        halves, (livery.LEFT_FLANK, livery.RIGHT_FLANK), (-1, 1), strict=True
    ):
        _, y, z = half.vertices[:, POSITION].T
        u, v = np.interp(z * way, livery.BODY_Z, (start, end)), np.interp(y, livery.BODY_Y, (bottom, top))
        half.vertices[:, UV] = np.column_stack([u, v])
    return join(halves)


def _wheel(radius: float, half_width: float, fine: bool) -> Mesh:
    sides, rim = (24 if fine else 12), 0.225
    across = np.linspace(-1.9, 1.9, 7 if fine else 4)
    tyre = np.column_stack([half_width * np.sin(across), radius - 0.07 * (1 - np.cos(across))])
    parts = [lathe(tyre, RUBBER, sides), lathe([(0.062, 0.15), (0.064, 0.04)], ALLOY, sides // 2).paired()]
    stripe = [(0.96 * half_width, rim + 0.008), (0.92 * half_width, rim - 0.012)]
    # The gap in the stripe is what shows that the wheel turns.
    parts.append(lathe(stripe, TEAM, sides * 5 // 6, arc=2 * np.pi * 5 / 6).paired())
    if fine:
        spokes = [
            [(0, 0, 0), (0, rim * np.cos(turn), rim * np.sin(turn))] for turn in np.arange(5) * 0.4 * np.pi
        ]
        parts.append(rod(spokes, 0.016, CARBON, 4))
        parts.append(
            lathe([(0.9 * half_width, rim), (0, rim - 0.035), (-0.9 * half_width, rim)], CARBON, sides)
        )
    return join(parts)


def _chassis(sides: int) -> Iterator[Mesh]:
    yield rod([(0.1, 0.3, 0.74), (0.1, 0.5, 0.65)], 0.024, ALLOY, sides).paired()
    yield rod([(0.1, 0.48, 0.66), (0.1, 0.87, 0.48)], 0.03, GOLD, sides).paired()
    spar = [(0.08, 0.78, 0.45), (0.175, 0.68, 0.1), (0.16, 0.56, -0.16), (0.14, 0.36, -0.22)]
    yield rod(spar, 0.065, ALLOY, sides, flat=0.45).paired()
    arm = [(0.13, 0.42, -0.18), (0.145, 0.41, -0.42), (0.135, 0.32, -0.72), (0.135, 0.315, -0.76)]
    yield rod(arm, [0.06, 0.08, 0.035, 0.0], ALLOY, sides, flat=0.35).paired()
    yield box((0, 0.48, -0.08), (0.26, 0.36, 0.42), MATT)
    pipe = [(-0.13, 0.24, -0.2), (-0.19, 0.34, -0.48), (-0.2, 0.47, -0.76), (-0.2, 0.475, -0.77)]
    yield rod(pipe, [0.03, 0.048, 0.056, 0.04], TITANIUM, sides)
    yield rod([pipe[-1], (-0.2, 0.47, -0.76)], [0.04, 0.0], MATT, sides)
    yield rod([(0, 0.68, -0.45), (0, 0.8, -0.86)], [0.034, 0.038], TITANIUM, sides)
    yield rod([(0, 0.8, -0.86), (0, 0.797, -0.85)], [0.038, 0.0], MATT, sides)
    yield box(tuple(TAIL_LIGHT), (0.07, 0.03, 0.02), LAMP)


def _fittings(sides: int) -> Iterator[Mesh]:
    """What is too small to see on a distant bike."""
    guard = [(-0.075, 0.27), (-0.06, 0.315), (0, 0.33), (0.06, 0.315), (0.075, 0.27)]
    yield lathe(guard, TEAM, sides, arc=1.0).moved(tuple(FRONT_AXLE), (1, 1, -1))
    yield lathe(guard, CARBON, sides, arc=1.1).moved(tuple(FRONT_AXLE))
    yield lathe(guard, CARBON, sides, arc=1.2).moved(tuple(REAR_AXLE), (1.45, 1.06, -1.06))
    wing = [(0.12, 0.7, 0.88), (0.29, 0.68, 0.8), (0.31, 0.63, 0.74), (0.22, 0.58, 0.62)]
    yield rod(wing, 0.012, CARBON, 4, flat=5).paired()
    yield rod([(0.1, 0.86, 0.5), (GRIP.x + 0.07, GRIP.y - 0.01, GRIP.z - 0.02)], 0.016, MATT, sides).paired()
    yield rod([(0.1, PEG.y - 0.04, PEG.z), (PEG.x + 0.06, PEG.y - 0.04, PEG.z)], 0.012, ALLOY, 4).paired()
    plate = [[(x, y - 1.5 * x * x, z) for x in (-0.05, 0, 0.05)] for y, z in ((1.007, -0.94), (1.001, -0.83))]
    yield sheet(plate, NUMBER)
    yield rod([(0, 0.75, 1.024), (0, 0.75, 1.022), (0, 0.755, 0.96)], [0, 0.026, 0.04], MATT, sides, flat=2.1)


def windscreen(rows: int = 9, columns: int = 25) -> Floats:
    """A grid from the upper edge down to the nose, left to right."""
    t, angle = np.linspace(1, 0, rows)[:, None], np.linspace(1, -1, columns) * np.pi / 2
    crown = 0.885 + 0.255 * np.sin(t * 1.25) / np.sin(1.25)
    sill = 0.85 + 0.05 * t
    x = (0.1 + 0.125 * t**0.6) * np.sign(angle) * np.abs(np.sin(angle)) ** 0.85
    y = sill + (crown - sill) * np.abs(np.cos(angle)) ** 0.7
    z = 0.84 - 0.38 * t - 0.04 * (1 - np.cos(angle)) * (1 - 2 * t)
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1)


def _shaded(mesh: Mesh) -> Mesh:
    """Less of the sky reaches what is low down, and what faces the ground."""
    height, facing = mesh.vertices[:, POSITION][:, 1], mesh.vertices[:, NORMAL][:, 1]
    mesh.vertices[:, SKY] = np.interp(height + 0.15 * facing, (0.05, 0.9), (0.4, 1.0))
    return mesh


def bike(*, fine: bool, seen_from_seat: bool = False) -> Mesh:
    """With its rider. From the seat, the screen is left to be drawn as glass, and the rider is only arms."""
    sides, steps = (20, 2) if fine else (8, 1)
    shells = [(NOSE, 0.8, -0.1), (FAIRING, 0.55, 0.14), (TANK, 0.7, 0.15), (TAIL, 0.65, 0.22)]
    body = join(loft(rounded(sections, steps), BODY, sides, *shape) for sections, *shape in shells)
    z, bottom, top, _ = NOSE[-1]
    bulkhead = loft([NOSE[-1], (z - 0.01, (top + bottom) / 2, (top + bottom) / 2, 0)], MATT, sides, 0.8, -0.1)
    z, bottom, top, _ = FAIRING[0]
    radiator = loft([(z, (top + bottom) / 2, (top + bottom) / 2, 0), FAIRING[0]], MATT, sides, 0.55, 0.14)
    plate = [
        [(x, y - 2.2 * x * x, z) for x in (-0.07, 0, 0.07)]
        for y, z in ((0.88, 0.85), (0.856, 0.912), (0.818, 0.978))
    ]
    parts = [_in_livery(body), bulkhead, radiator, sheet(plate, NUMBER)]
    parts += [*_chassis(6), *_fittings(6)] if fine else _chassis(4)
    if not seen_from_seat:
        screen = windscreen(*((5, 11) if fine else (3, 5)))
        parts += [sheet(screen, VISOR), sheet(screen[:, ::-1], VISOR)]
    return join(
        [
            _shaded(join(parts)),
            _wheel(FRONT_AXLE.y, 0.062, fine).having(BONE, Bone.FRONT_WHEEL).having(SKY, 0.6),
            _wheel(REAR_AXLE.y, 0.1, fine).having(BONE, Bone.REAR_WHEEL).having(SKY, 0.6),
            rider(fine=fine, arms_only=seen_from_seat),
        ]
    )
