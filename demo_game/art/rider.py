"""A rider in leathers, tucked in. Arms and legs are each one skin over two bones."""

from collections.abc import Iterator

import numpy as np
from pyglm import glm

from ..race.pose import ANKLE, AT_REST, GRIP, RIGHT_SIDE, WRIST, Bone, X, Z
from . import livery
from .detail import CLOSE, MIDDLE, NEAR, Detail
from .finishes import ALLOY, CARBON, IRIDIUM, LACQUER, LEATHER, TEAM
from .mesh import BONE, Mesh, Paint, Region, grid_mesh, join
from .shapes import both_halves, loft, rod, rounded, surface

# fmt: off
# z, bottom, top, half width
TORSO = [
    (.56, -.02, .07, .05), (.52, -.07, .085, .16), (.44, -.105, .11, .205), (.33, -.11, .132, .19),
    (.21, -.095, .135, .16), (.1, -.09, .118, .15), (0, -.11, .092, .178), (-.085, -.105, .045, .165),
    (-.13, -.045, -.035, .06),
]
HUMP = [
    (.515, .06, .1, .03), (.485, .05, .185, .07), (.39, .05, .195, .078), (.27, .07, .172, .055),
    (.17, .1, .125, .02),
]
# From the crown down: height, back, front, half width
HELMET = [
    (.132, -.012, -.008, .002), (.118, -.075, .055, .056), (.08, -.126, .108, .098), (.03, -.146, .137, .117),
    (-.03, -.14, .152, .12), (-.075, -.12, .176, .111), (-.125, -.075, .168, .092),
]
VISOR = [
    [(0, .052, .134), (.072, .05, .104), (.113, .04, .036), (.122, .022, -.012)],
    [(0, .005, .153), (.08, .003, .118), (.119, .002, .044), (.126, .002, -.024)],
    [(0, -.05, .167), (.08, -.047, .13), (.119, -.034, .052), (.125, -.016, -.012)],
]
SPOILER = [(-.04, .06, .12, .06), (-.12, .04, .098, .078), (-.185, .055, .075, .062), (-.187, .064, .066, 0)]
BOOT = [
    (.2, -.125, -.12, .005), (.17, -.135, -.08, .036), (.08, -.118, -.035, .046), (.01, -.095, .04, .045),
    (-.05, -.08, .02, .042), (-.07, -.05, -.03, .005),
]
GLOVE = [
    (.105, -.025, -.015, .02), (.09, -.04, .012, .046), (.055, -.036, .026, .05), (0, -.028, .03, .036),
    (-.055, -.046, .046, .05),
]
# Metres from the joint, radius, how much wider than that it is, and how far it follows the second bone.
ARM = [
    (-.33, .01, 1, 0), (-.28, .076, 1, 0), (-.16, .07, .92, 0), (-.04, .055, .95, 0), (-.01, .055, .95, .3),
    (.01, .055, .95, .7), (.04, .057, .95, 1), (.13, .055, .95, 1), (.27, .034, 1, 1),
]
LEG = [
    (-.48, .02, 1, 0), (-.41, .102, .95, 0), (-.23, .096, .9, 0), (-.05, .07, .95, 0), (-.012, .068, .95, .3),
    (.012, .066, .95, .7), (.05, .062, .95, 1), (.19, .067, .9, 1), (.41, .043, 1, 1),
]
# fmt: on
BEND = 0.015  # metres over which a limb turns at its joint
DOME = np.array([(0, 1), (0.7, 0.88), (0.97, 0.55), (1, 0)])  # a pad's outline: height and radius


def _pad(base: glm.vec3, rise: glm.vec3, along: glm.vec3, radius: float, paint: Paint, sides: int) -> Mesh:
    """Armour: an oval that stands out of the leather."""
    path = np.array(base) + DOME[:, :1] * np.array(rise)
    return rod(path, radius * DOME[:, 1], paint, sides, flat=1.35, sideways=along)


def _limb(knots: list[tuple[float, float, float, float]], bone: Bone, region: Region, detail: Detail) -> Mesh:
    upper, lower = AT_REST[bone], AT_REST[bone + 1]
    steps = detail.steps / 2 if detail >= NEAR else detail.steps
    reach, radius, wider, blend = rounded(knots, steps).T
    before, after, joint = np.array([upper[2].xyz, lower[2].xyz, lower[3].xyz])
    # A hyperbola between the two bones, round whose bend the rings fan out into a ball.
    path = joint + (np.outer(reach, after + before) + np.outer(np.hypot(reach, BEND), after - before)) / 2
    sides = detail.sides + (4 if detail >= NEAR else 1)
    skin = rod(path, radius, LEATHER._replace(region=region), sides, flat=wider, sideways=upper[0].xyz)
    return skin.having(BONE, bone + blend.clip(0, 1).repeat(sides + 1))


def _outside(bone: glm.mat4) -> glm.vec3:
    """The way that a left limb's outer side faces."""
    return glm.vec3(bone[0].xyz * glm.sign(bone[0].x))


def _armour(sides: int) -> Iterator[Mesh]:
    """The left shoulder's plate, and the sliders on elbow and knee."""
    pads = (
        (Bone.UPPER_ARM, 0.02, 0.06, 0.042, ALLOY),
        (Bone.FOREARM, 0.035, 0.046, 0.026, CARBON),
        (Bone.SHIN, 0.05, 0.048, 0.042, TEAM),
    )
    for bone, along, depth, radius, paint in pads:
        rest = AT_REST[bone]
        out = glm.normalize(_outside(rest) + 0.45 * rest[1].xyz)
        pad = _pad(rest * (Z * along) + out * depth, 0.55 * radius * out, rest[2].xyz, radius, paint, sides)
        yield pad.having(BONE, bone)


def _both_sides(left: Mesh) -> Mesh:
    right = left.mirrored()
    return join([left, right.having(BONE, right.vertices[:, BONE] + RIGHT_SIDE)])


def _helmet(detail: Detail) -> Mesh:
    upright = glm.rotate(-glm.half_pi(), X)
    rings = rounded(HELMET, min(detail.steps, 0.75 * detail.steps + 0.25))[:, [0, 2, 1, 3]] * (1, -1, -1, 1)
    sides = 2 * detail.sides + 4 * (detail >= NEAR)
    parts = [loft(rings, LACQUER._replace(region=livery.HELMET), sides).placed(upright)]
    if detail >= NEAR:
        parts.append(grid_mesh(surface(both_halves(VISOR), detail.steps), IRIDIUM))
        parts.append(loft(SPOILER, CARBON, detail.sides + 2, 0.6))
    return join(parts).placed(AT_REST[Bone.HEAD]).having(BONE, Bone.HEAD)


def _torso(detail: Detail) -> Mesh:
    steps = min(detail.steps, 0.5 * detail.steps + 0.5)
    sides = 2 * detail.sides + 4 * (detail >= NEAR)
    parts = [loft(rounded(TORSO, steps), LEATHER._replace(region=livery.BACK), sides, 0.85)]
    if detail >= MIDDLE:
        hump = rounded(HUMP, steps)
        parts.append(loft(hump, LEATHER._replace(region=livery.HUMP), sides // 4 * 2 + 2, 0.8))
    return join(parts).placed(AT_REST[Bone.TORSO]).having(BONE, Bone.TORSO)


def _fingers(sides: int) -> Iterator[Mesh]:
    """Curled round the left grip, from the back of the hand on."""
    turn = np.linspace(-1.2, 3.4, 11)
    curl = 0.025 * np.column_stack([0 * turn, np.cos(turn), np.sin(turn)])
    for x in np.linspace(-0.033, 0.033, 4):
        root = GRIP + glm.vec3(x, -0.1 * x, 0.012 - 0.3 * x)
        yield rod(
            np.array(root) + curl, 0.0105, LEATHER._replace(region=livery.FINGER), sides // 2, sideways=X
        )


def arms(detail: Detail) -> Iterator[Mesh]:
    yield _both_sides(_limb(ARM, Bone.UPPER_ARM, livery.SLEEVE, detail))
    if detail >= MIDDLE:
        glove = rounded(GLOVE, detail.steps / 2)
        hand = loft(glove, LEATHER._replace(region=livery.GLOVE), detail.sides + 2 * (detail >= NEAR), 0.8)
        yield join([hand.moved(WRIST), *(_fingers(detail.sides) if detail == CLOSE else ())]).paired()


def rider(detail: Detail) -> Iterator[Mesh]:
    yield from (_torso(detail), _helmet(detail), *arms(detail))
    yield _both_sides(_limb(LEG, Bone.THIGH, livery.LEG, detail))
    if detail >= MIDDLE:
        boot = rounded(BOOT, detail.steps / 2)
        paint = LEATHER._replace(region=livery.BOOT)
        yield loft(boot, paint, detail.sides + 2 * (detail >= NEAR), 0.7).moved(ANKLE).paired()
    if detail >= NEAR:
        yield _both_sides(join(_armour(detail.sides + 2)))
