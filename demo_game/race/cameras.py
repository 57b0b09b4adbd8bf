"""The cameras. Each is a function of the race's record and a time, so replays and motion blur come free."""

import math
from typing import NamedTuple

import numpy as np
from pyglm import glm

from .pose import Y, Z, leaning, upright
from .race import Race
from .riding import TOP_SPEED
from .track import Floats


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
    def axes(self) -> tuple[Floats, Floats]:
        """The picture's right and up, in the world."""
        right = glm.normalize(glm.cross(self.forward, self.up))
        return np.array(right), np.array(glm.cross(right, self.forward))

    def projection(self, aspect: float) -> glm.mat4:
        return glm.perspective(math.radians(self.fov_deg), aspect, self.near, FAR)


class Mount(NamedTuple):
    place: glm.vec3
    forward: glm.vec3
    fov_deg: float


FAR = 6000.0
LAG = np.array([0.05, 0.15, 0.3])  # a camera follows the bike as it was these seconds ago
CHASE_BACK, CHASE_HEIGHT = 3.7, 1.68
EYES = glm.vec3(0, 1.055, 0.185)
MOUNTS = {
    "nose": Mount(glm.vec3(0, 0.95, 0.79), glm.vec3(0, -0.24, 1), 74),
    "tail": Mount(glm.vec3(0, 1.14, -0.6), glm.vec3(0, -0.1, -1), 68),
    "side": Mount(glm.vec3(0.41, 0.67, 0.22), glm.vec3(0.1, -0.16, 1), 68),
}


class Lagging(NamedTuple):
    """The player's bike as a camera that is a little slow to follow has it."""

    d: float
    speed: float
    lean: float


def lagging(race: Race, time: float) -> Lagging:
    past = race.at(time - LAG)
    return Lagging(*(float(field[:, 0].mean()) for field in (past.d, past.speed, past.lean)))


def chase(race: Race, time: float) -> Shot:
    track, now, (lane, speed, lean) = race.track, race.at(time), lagging(race, time)
    bike = upright(track, now, 0)
    back = CHASE_BACK + 0.14 * (float(now.speed[0]) - speed)
    drift = lane - float(now.d[0])
    eye = glm.vec3(
        *track.point(now.s[0] - back, now.d[0] + 0.7 * drift + 0.45 * math.sin(lean), CHASE_HEIGHT)
    )
    forward = glm.normalize(bike * glm.vec3(-1.3 * math.sin(lean), 1.05 - 0.6 * math.sin(lean) ** 2, 5) - eye)
    up = glm.rotate(Y, 0.14 * lean, forward)
    return Shot(eye, forward, up, 51 + 7 * speed / TOP_SPEED, float(now.s[0] - back), "chase", near=0.3)


def cockpit(race: Race, time: float) -> Shot:
    now = race.at(time)
    hang, lean, braking = float(now.hang[0]), float(now.lean[0]), float(now.braking[0])
    buffet = 0.0016 * float(now.speed[0]) / TOP_SPEED
    head = glm.vec3(
        -0.04 * hang + buffet * math.sin(11 * time), 0.025 * braking + buffet * math.sin(17 * time), 0
    )
    frame = leaning(race.track, now, 0)
    turn = glm.mat3(frame)
    forward, up = glm.normalize(turn * glm.vec3(-0.05 * hang, -0.07, 1)), turn * glm.rotateZ(Y, -0.4 * lean)
    return Shot(
        frame * (EYES + head - 0.03 * braking * Z),
        forward,
        up,
        62,
        float(now.s[0]),
        "cockpit",
        from_seat=True,
    )


def mounted(race: Race, time: float, mount: str) -> Shot:
    now = race.at(time)
    frame, (place, forward, fov_deg) = leaning(race.track, now, 0), MOUNTS[mount]
    turn = glm.mat3(frame)
    up = turn * glm.rotateZ(Y, -0.35 * float(now.lean[0]))
    return Shot(frame * place, glm.normalize(turn * forward), up, fov_deg, float(now.s[0]), f"{mount} camera")
