"""Where every part of a bike and its rider is. On a bike x is left, y up and z forward, in metres."""

import math
from enum import IntEnum

from pyglm import glm

from .riding import Pack
from .track import Track

FRONT_AXLE, REAR_AXLE = glm.vec3(0, 0.30, 0.74), glm.vec3(0, 0.32, -0.70)
GRIP, PEG = glm.vec3(0.27, 0.86, 0.43), glm.vec3(0.2, 0.44, -0.40)  # the left ones
TAIL_LIGHT = glm.vec3(0, 0.93, -1.0)
TYRE_CROWN = 0.09  # a leaning bike rolls about this height, on the tyre's round profile
TORSO, UPPER_ARM, FOREARM, THIGH, SHIN = 0.54, 0.30, 0.30, 0.44, 0.40
X, Y, Z = glm.vec3(1, 0, 0), glm.vec3(0, 1, 0), glm.vec3(0, 0, 1)


class Bone(IntEnum):
    """Limbs lie along their bone's z. Each has two bones: the left, then the right."""

    FRAME = 0
    FRONT_WHEEL = 1
    REAR_WHEEL = 2
    TORSO = 3
    HEAD = 4
    UPPER_ARM = 5
    FOREARM = 6
    THIGH = 7
    SHIN = 8


RIGHT_SIDE = 4  # add to a limb's bone


def _basis(origin: glm.vec3, forward: glm.vec3, up: glm.vec3) -> glm.mat4:
    return glm.mat4(glm.translate(origin) * glm.transpose(glm.lookAtLH(glm.vec3(), forward, up)))


def upright(track: Track, pack: Pack, bike: int) -> glm.mat4:
    """The bike's place and direction, without its lean."""
    x, z = track.at(track.forward, pack.s[bike])
    forward = glm.rotateY(glm.vec3(x, 0, z), -float(pack.heading[bike]))
    return _basis(glm.vec3(*track.point(pack.s[bike], pack.d[bike])), forward, Y)


def leaning(track: Track, pack: Pack, bike: int) -> glm.mat4:
    roll = (
        glm.translate(Y * TYRE_CROWN) * glm.rotate(float(pack.lean[bike]), Z) * glm.translate(-Y * TYRE_CROWN)
    )
    return glm.mat4(upright(track, pack, bike) * roll)


def _limb(root: glm.vec3, tip: glm.vec3, upper: float, lower: float, bend: glm.vec3) -> list[glm.mat4]:
    """Two bones from root to tip, with the joint pushed toward `bend`."""
    reach = min(glm.distance(root, tip), upper + lower - 1e-3)
    axis = glm.normalize(tip - root)
    along = (upper**2 - lower**2 + reach**2) / (2 * reach)
    out = glm.normalize(bend - axis * glm.dot(bend, axis))
    joint = root + axis * along + out * math.sqrt(max(upper**2 - along**2, 0))
    return [_basis(root, joint - root, out), _basis(joint, tip - joint, out)]


def skeleton(track: Track, pack: Pack, bike: int) -> list[glm.mat4]:
    """Each bone's matrix, to the world."""
    hang, lean, braking = -float(pack.hang[bike]), float(pack.lean[bike]), float(pack.braking[bike])
    rise = 0.24 + 0.5 * braking * (1 - abs(hang))  # the back's angle: tucked in, or up in the wind
    hips = glm.vec3(0.15 * hang, 0.945 - 0.03 * abs(hang), -0.35)
    spine = glm.vec3(0.22 * hang, math.sin(rise) + 0.04 * abs(hang), math.cos(rise))
    torso = _basis(hips, spine, glm.vec3(0.3 * hang, 1, -0.5))
    level = glm.rotateZ(Y, -0.45 * lean)
    head = _basis(torso * glm.vec3(0, 0.085, TORSO + 0.08), glm.vec3(0.3 * hang, -0.1, 1), level)
    wheels = [
        glm.translate(axle) * glm.rotate(float(pack.s[bike]) / axle.y, X) for axle in (FRONT_AXLE, REAR_AXLE)
    ]
    bones = [glm.mat4(), *wheels, torso, head]
    for side in (1, -1):
        mirror, inside = glm.vec3(side, 1, 1), max(hang * side, 0)
        shoulder, hip = (
            torso * glm.vec3(0.175 * side, 0, TORSO - 0.08),
            torso * glm.vec3(0.105 * side, -0.01, 0.02),
        )
        bones += _limb(shoulder, GRIP * mirror, UPPER_ARM, FOREARM, glm.vec3(0.75 * side, -0.7, -0.3))
        bones += _limb(hip, PEG * mirror + Y * 0.06, THIGH, SHIN, glm.vec3((0.26 + inside) * side, 0, 1))
    frame = leaning(track, pack, bike)
    return [glm.mat4(frame * bone) for bone in bones]
