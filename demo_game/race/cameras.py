"""The cameras. Each is a function of the race's record and a time, so replays and motion blur come free."""

import math
from typing import NamedTuple

import numpy as np
from pyglm import glm

from .pose import Y, leaning, upright
from .race import Race
from .riding import TOP_SPEED, Pack
from .track import FloatArray, Track


class Shot(NamedTuple):
    eye: glm.vec3
    forward: glm.vec3
    up: glm.vec3
    fov_deg: float
    s: float  # where on the track the camera is
    label: str
    near: float = 0.06
    focus: float = 0.0  # metres; 0 keeps everything sharp
    aboard: bool = True  # whether it travels with the bike
    from_seat: bool = False

    @property
    def view(self) -> glm.mat4:
        return glm.lookAt(self.eye, self.eye + 100 * self.forward, self.up)

    @property
    def frame_height(self) -> float:
        """In metres, at a metre from the eye."""
        return 2 * math.tan(math.radians(self.fov_deg / 2))

    @property
    def zoom(self) -> float:
        """Magnification against a 60° lens."""
        return 2 * math.tan(math.radians(30)) / self.frame_height

    @property
    def axes(self) -> tuple[FloatArray, FloatArray]:
        """The picture's right and up, in the world."""
        right = glm.normalize(glm.cross(self.forward, self.up))
        return np.array(right), np.array(glm.cross(right, self.forward))

    def projection(self, aspect: float) -> glm.mat4:
        return glm.perspective(math.radians(self.fov_deg), aspect, self.near, FAR)


class Mount(NamedTuple):
    position: glm.vec3
    forward: glm.vec3
    fov_deg: float


FAR = 6000.0
LAG = np.array([0.05, 0.15, 0.3])  # a camera follows the bike as it was these seconds ago
CHASE_BACK, CHASE_HEIGHT = 3.95, 1.68
CHASE_SLACK = 0.45  # metres that the bike may pull away from the camera, or fall back to it
CHASE_RISE = 0.8  # metres, over a rival that is right under the camera
RISE_REACH = (4.5, 2.0)  # metres along the track and across it, within which a rival is under the camera
CHASE_FOV, CHASE_FOV_AT_SPEED = 51, 7  # degrees
COCKPIT_FOV = 62
LOOK_ASIDE = math.radians(40)
BUFFET = 0.0016  # metres by which the wind shakes the rider's head, flat out
# How much of the bike's lean tilts each camera's horizon.
CHASE_ROLL, COCKPIT_ROLL, MOUNTED_ROLL = 0.14, 0.6, 0.65
EYES = glm.vec3(0, 1.055, 0.185)
MOUNTS = {
    "nose": Mount(glm.vec3(-0.39, 0.92, 0.52), glm.vec3(-0.04, -0.18, 1), 74),
    "tail": Mount(glm.vec3(0, 1.14, -0.6), glm.vec3(0, -0.1, -1), 68),
    "side": Mount(glm.vec3(0.41, 0.67, 0.22), glm.vec3(0.1, -0.16, 1), 68),
}


class Lagging(NamedTuple):
    """The player's bike, averaged over the recent past, so that a camera follows it smoothly."""

    d: float
    speed: float
    lean: float


def lagging(race: Race, time: float) -> Lagging:
    past = race.at(time - LAG)
    return Lagging(*(float(field[:, 0].mean()) for field in (past.d, past.speed, past.lean)))


def chase(race: Race, time: float) -> Shot:
    """It swings to the inside of a corner, and looks through it."""
    track, now, (lane, speed, lean) = race.track, race.at(time), lagging(race, time)
    s = float(now.s[0]) - CHASE_BACK - CHASE_SLACK * math.tanh(0.35 * (float(now.speed[0]) - speed))
    inward = math.sin(lean)
    d = 0.3 * float(now.d[0]) + 0.7 * lane + 0.45 * inward
    rise = CHASE_RISE * _over_a_rival(track, now, s, d)
    eye = glm.vec3(*track.point(s, d, CHASE_HEIGHT + rise))
    target = glm.vec3(-1.3 * inward, 0.85 - 0.55 * inward**2 - 0.7 * rise, 5)
    forward = glm.normalize(upright(track, now, 0) * target - eye)
    up = glm.rotate(Y, CHASE_ROLL * lean, forward)
    return Shot(eye, forward, up, CHASE_FOV + CHASE_FOV_AT_SPEED * speed / TOP_SPEED, s, "chase", near=0.3)


def _over_a_rival(track: Track, pack: Pack, s: float, d: float) -> float:
    """From 0 to 1, how nearly a rival's rider is at this place."""
    along = track.ahead(pack.s[1:], s) / RISE_REACH[0]
    across = (pack.d[1:] + np.sin(pack.lean[1:]) - d) / RISE_REACH[1]
    return float(1 - np.prod(1 - np.maximum(1 - along**2 - across**2, 0) ** 2))


def cockpit(race: Race, time: float, look: float = 0.0) -> Shot:
    """The head moves behind the windscreen: into corners, up under braking, and with the wind.

    `look` turns it, from -1, left, to 1.
    """
    now = race.at(time)
    hang, braking = float(now.hang[0]), float(now.braking[0])
    shake = BUFFET * float(now.speed[0]) / TOP_SPEED * glm.vec3(math.sin(11 * time), math.sin(17 * time), 0)
    head = EYES + glm.vec3(-0.04 * hang, 0.025 * braking, -0.03 * braking) + shake
    seat = Mount(head, glm.rotateY(glm.vec3(-0.05 * hang, -0.07, 1), -LOOK_ASIDE * look), COCKPIT_FOV)
    return _on_the_bike(race.track, now, seat, COCKPIT_ROLL, "cockpit")._replace(from_seat=True)


def mounted(race: Race, time: float, mount: str) -> Shot:
    return _on_the_bike(race.track, race.at(time), MOUNTS[mount], MOUNTED_ROLL, f"{mount} camera")


def _on_the_bike(track: Track, pack: Pack, mount: Mount, roll: float, label: str) -> Shot:
    frame = leaning(track, pack, 0)
    turn = glm.mat3(frame)
    forward, up = glm.normalize(turn * mount.forward), turn * glm.rotateZ(Y, (roll - 1) * float(pack.lean[0]))
    return Shot(frame * mount.position, forward, up, mount.fov_deg, float(pack.s[0]), label)
