"""Where every part of a bike and its rider is. On a bike x is left, y up and z forward, in metres."""

import math
from enum import IntEnum

from pyglm import glm

from .riding import Pack
from .track import Track

FRONT_AXLE, REAR_AXLE = glm.vec3(0, 0.30, 0.74), glm.vec3(0, 0.32, -0.70)
GRIP, PEG = glm.vec3(0.27, 0.86, 0.43), glm.vec3(0.2, 0.42, -0.36)  # the left ones
TAIL_LIGHT = glm.vec3(0, 0.93, -1.0)
TYRE_CROWN = 0.09  # a leaning bike rolls about this height, on the tyre's round profile
WRIST, ANKLE = GRIP + glm.vec3(0.005, 0.005, -0.075), PEG + glm.vec3(0, 0.1, -0.07)
HIP, SHOULDER, NECK = (
    glm.vec3(0.095, -0.015, 0.02),
    glm.vec3(0.165, 0.01, 0.45),
    glm.vec3(0, 0.085, 0.61),
)  # on the torso
ARM_BONE, LEG_BONE = 0.28, 0.4
SLIDER = 0.08  # from the middle of a knee or an elbow to where it scrapes the road
TUCK, SIT_UP = 0.2, 0.52  # the back's angle on the tank, and what it rises by in the wind
TUCK_SPEED = 35.0  # any slower, and the rider starts to sit up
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


def _limb(root: glm.vec3, tip: glm.vec3, length: float, bend: glm.vec3, road: glm.vec4) -> list[glm.mat4]:
    """Two bones of one length. The joint points toward `bend`, as far as the plane `road` lets it."""
    middle, axis = (root + tip) / 2, glm.normalize(tip - root)
    swing = math.sqrt(max(length**2 - glm.distance2(root, middle), 1e-4))
    out = glm.normalize(bend - axis * glm.dot(bend, axis))
    room = glm.dot(road, glm.vec4(middle, 1)) - SLIDER
    if room + swing * glm.dot(road.xyz, out) < 0:
        rising = road.xyz - axis * glm.dot(road.xyz, axis)
        level = glm.normalize(glm.cross(axis, rising))
        lift = min(-room / (swing * glm.length(rising)), 1)
        out = glm.normalize(rising) * lift + level * math.copysign(
            math.sqrt(1 - lift**2), glm.dot(out, level)
        )
    joint = middle + out * swing
    return [_basis(root, joint - root, out), _basis(joint, tip - joint, out)]


def posture(hang: float = 0.0, lean: float = 0.0, sitting_up: float = 0.0) -> list[glm.mat4]:
    """The rider's bones on the bike, from the torso on. `hang` and `lean` are positive to the right."""
    left, off = -hang, abs(hang)
    rise = TUCK + SIT_UP * sitting_up * (1 - off) + 0.16 * off
    hips = glm.vec3(0.175 * left, 0.935 - 0.035 * off * off, -0.37 + 0.06 * max(sitting_up, off))
    spine = glm.vec3(0.15 * left, math.sin(rise), math.cos(rise))
    torso = _basis(hips, spine, glm.vec3(0.22 * left, 1, -0.5))
    gaze = glm.vec3(0.35 * left, -0.16 + 0.1 * sitting_up, 1)
    neck = torso * (NECK + glm.vec3(0.06 * left, 0.025 * off, 0))
    bones = [torso, _basis(neck, gaze, glm.rotateZ(Y, -0.4 * lean))]
    road = glm.vec4(glm.rotateZ(Y, -lean), TYRE_CROWN * (1 - math.cos(lean)))
    for side in (1, -1):
        mirror, inside, outside = glm.vec3(side, 1, 1), max(left * side, 0), max(-left * side, 0)
        elbow = glm.vec3((0.55 + 0.5 * sitting_up + 0.3 * inside + outside) * side, 0.7 * outside - 0.8, -0.3)
        knee = glm.vec3((0.27 + 3.5 * inside + 0.25 * outside) * side, 0, 1)
        bones += _limb(torso * (SHOULDER * mirror), WRIST * mirror, ARM_BONE, elbow, road)
        bones += _limb(torso * (HIP * mirror), ANKLE * mirror, LEG_BONE, knee, road)
    return bones


def skeleton(track: Track, pack: Pack, bike: int) -> list[glm.mat4]:
    """Each bone's matrix, to the world."""
    sitting_up = max(float(pack.braking[bike]), 1 - float(pack.speed[bike]) / TUCK_SPEED)
    rider = posture(float(pack.hang[bike]), float(pack.lean[bike]), sitting_up)
    wheels = [
        glm.translate(axle) * glm.rotate(float(pack.s[bike]) / axle.y, X) for axle in (FRONT_AXLE, REAR_AXLE)
    ]
    frame = leaning(track, pack, bike)
    return [frame, *(glm.mat4(frame * bone) for bone in (*wheels, *rider))]


# The meshes are modelled in this pose: upright, and tucked in.
AT_REST = [glm.mat4(), glm.translate(FRONT_AXLE), glm.translate(REAR_AXLE), *posture()]
