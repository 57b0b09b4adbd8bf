"""A rider in leathers, in rigid parts: one for each bone."""

import numpy as np

from ..race import pose
from ..race.pose import GRIP, PEG, RIGHT_SIDE, Bone
from . import livery
from .mesh import BONE, SKY, Mesh, Paint, join, loft, rounded, sheet

LEATHER = 0.55  # gloss, when wet
BLACK = Paint((0.012, 0.012, 0.014), 0.3)
VISOR = Paint((0.004, 0.006, 0.014), 0.9)
HELMET_SIZE = np.array([0.122, 0.132, 0.15])

# fmt: off
# z, bottom, top, half width
TORSO = [
    (0.6, -0.01, 0.03, 0.03), (0.55, -0.07, 0.08, 0.14), (0.46, -0.11, 0.11, 0.21),
    (0.32, -0.115, 0.13, 0.19), (0.16, -0.09, 0.125, 0.155), (0.02, -0.11, 0.11, 0.175),
    (-0.08, -0.09, 0.065, 0.15), (-0.125, -0.02, -0.01, 0.02),
]
HUMP = [
    (0.57, 0.06, 0.08, 0.01), (0.53, 0.04, 0.175, 0.07), (0.43, 0.04, 0.185, 0.08), (0.33, 0.06, 0.165, 0.06),
    (0.3, 0.1, 0.12, 0.0),
]
BOOT = [
    (0.17, -0.05, -0.04, 0.0), (0.13, -0.065, -0.005, 0.038), (0.02, -0.035, 0.06, 0.046),
    (-0.07, 0.0, 0.11, 0.044), (-0.1, 0.04, 0.06, 0.0),
]
GLOVE = [
    (0.06, -0.01, 0.0, 0.01), (0.04, -0.035, 0.03, 0.046), (-0.01, -0.035, 0.042, 0.05),
    (-0.07, -0.02, 0.03, 0.03),
]
# fmt: on
# bone, length, radii from root to tip, painting, share of the sky
LIMBS = (
    (Bone.UPPER_ARM, pose.UPPER_ARM, (0.07, 0.063, 0.054), livery.SLEEVE, 0.95),
    (Bone.FOREARM, pose.FOREARM - 0.03, (0.054, 0.052, 0.04), livery.SLEEVE, 0.8),
    (Bone.THIGH, pose.THIGH, (0.1, 0.092, 0.07), livery.LEG, 0.8),
    (Bone.SHIN, pose.SHIN, (0.068, 0.066, 0.048), livery.LEG, 0.6),
)


def _limb(
    length: float, radii: tuple[float, float, float], fine: bool
) -> list[tuple[float, float, float, float]]:
    root, middle, tip = radii
    rings = [(length + tip, 0.002), (length + 0.7 * tip, 0.7 * tip), (length, tip), (0.45 * length, middle)]
    rings += [(0, root), (-0.7 * root, 0.7 * root), (-root, 0.002)]
    return [(z, -radius, radius, radius) for z, radius in (rings if fine else rings[::2])]


def _helmet(sides: int) -> Mesh:
    width, height, length = HELMET_SIZE
    angle = np.linspace(0.02, np.pi - 0.02, sides // 2 + 3)
    ring, chin = np.sin(angle), 0.035 * np.sin(2 * angle).clip(0)
    sections = np.column_stack([length * np.cos(angle), -height * ring - chin, height * ring, width * ring])
    up, around = np.linspace(0.45, -0.22, 4)[:, None], np.linspace(-1.4, 1.4, sides // 2 + 1)
    visor = np.stack(
        np.broadcast_arrays(np.cos(up) * np.sin(around), np.sin(up), np.cos(up) * np.cos(around)), -1
    )
    shell = loft(sections, Paint(livery.WET, 1.0, region=livery.HELMET), sides)
    return join([shell, sheet(visor * HELMET_SIZE * 1.07, VISOR)])


def rider(*, fine: bool, arms_only: bool) -> Mesh:
    sides, steps = (16, 2) if fine else (8, 1)
    thin = sides * 2 // 3
    parts = [loft(rounded(GLOVE, steps), BLACK, thin, 0.8).moved(tuple(GRIP)).paired()]
    for bone, length, radii, region, sky in LIMBS[1:2] if arms_only else LIMBS:
        limb = loft(_limb(length, radii, fine), Paint(livery.WET, LEATHER, region=region), thin).having(
            SKY, sky
        )
        parts += [limb.having(BONE, bone), limb.having(BONE, bone + RIGHT_SIDE)]
    if not arms_only:
        back = loft(rounded(TORSO, steps), Paint(livery.WET, LEATHER, region=livery.BACK), sides, 0.85)
        hump = loft(rounded(HUMP, steps), Paint(livery.WET, LEATHER, region=livery.MAIN), thin)
        parts += [
            join([back, hump]).having(BONE, Bone.TORSO),
            _helmet(sides).having(BONE, Bone.HEAD),
            loft(BOOT, BLACK, thin, 0.8).moved(tuple(PEG)).paired(),
        ]
    return join(parts)
