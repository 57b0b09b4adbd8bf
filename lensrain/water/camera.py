"""The motion of a camera or a vehicle, from the speeds and view matrices that the game reports."""

import math
from collections import deque

from pyglm import glm

from ..arguments.matrices import Matrix
from .conditions import Conditions

MAX_RELATIVE_SPEED = 1.5
MAX_G = 2.0
TOP_SPEED = 80.0  # In metres a second, unless the game says otherwise. The forces are tuned for it.
G_PER_TOP_SPEED = TOP_SPEED / 9.81  # Makes a change of relative speed a second into g.
STANDING = 1e-3  # Below this relative speed, the direction of travel is noise.
ACCELERATION_LAG = 0.12
SPEED_SAMPLES, FASTEST_SAMPLE = 6, 10.0
WILD = 1.6  # A sample this many times the next largest is a teleport.

Direction = tuple[float, float, float]


class CameraMotion:
    """Velocities are in top speeds, in world space. With no view, the camera is level and faces -z."""

    def __init__(self, top_speed: float, up: Direction, forward: Direction = (0.0, 0.0, -1.0)) -> None:
        self._forward = glm.dvec3(forward)
        self.top_speed, self.up = top_speed, up
        self.wind: Direction = (0.0, 0.0, 0.0)  # In the game's units, as `top_speed` is.
        self._speed: float | None = None
        self._rotation: glm.dmat3x3 | None = None
        self._eye = glm.dvec3()
        self.cut()

    @property
    def knows_speed(self) -> bool:
        return self._speed is not None

    @property
    def up_in_frame(self) -> Direction:
        """The world's up as the last view sees it: its parts to the right, down the frame, and ahead."""
        if self._rotation is None:
            return 0.0, -1.0, 0.0
        across, ahead = self._in_frame(glm.dvec3(self.up))
        return across.real, across.imag, ahead

    def rescale(self, top_speed: float) -> None:
        """The same motion is another relative speed from now on, which must not read as an acceleration."""
        if top_speed != self.top_speed:
            self.top_speed = top_speed
            self.cut()

    def cut(self) -> None:
        """Forget where the camera was: the next view belongs to another."""
        self._sampled_eye: glm.dvec3 | None = None
        self._viewed = False
        self._since_sample = 0.0
        self._since_view = 0.0
        self._measured: deque[glm.dvec3] = deque(maxlen=SPEED_SAMPLES)
        self._velocity: glm.dvec3 | None = None
        self._changes: deque[glm.dvec3] = deque([glm.dvec3()] * 3, maxlen=3)
        self._acceleration = glm.dvec3()

    def observe(self, dt: float, speed: float | None, view: Matrix | None) -> None:
        self._since_sample += dt
        self._since_view += dt
        if speed is not None:
            self._speed = speed
        if view is not None:
            eye_before, rotation = self._eye, glm.transpose(glm.dmat3(view[:3, :3].tolist()))
            self._eye = -(glm.inverse(rotation) * glm.dvec3(view[:3, 3].tolist()))
            self._rotation = rotation / abs(glm.determinant(rotation)) ** (1 / 3)
            if dt == 0 and self._sampled_eye is not None and self._eye != eye_before:
                self._sampled_eye, self._since_view = self._eye, 0.0  # A move in a pause is no speed.
        # No view is the last view again, so a camera that is no longer given one has stopped.
        self._viewed = self._rotation is not None and self._since_view > 0

    def sample(self, conditions: Conditions) -> None:
        """Measure the motion since the last sample, and write it into `conditions`."""
        velocity = self._travel()
        if self._since_sample > 0 and self._velocity is not None:
            self._changes.append((velocity - self._velocity) * (G_PER_TOP_SPEED / self._since_sample))
            change = _limited(_median(self._changes), MAX_G) - self._acceleration
            self._acceleration += change * -math.expm1(-self._since_sample / ACCELERATION_LAG)
        self._velocity, self._since_sample = velocity, 0.0

        through_air = _limited(velocity - self._wind(), MAX_RELATIVE_SPEED) if any(self.wind) else velocity
        conditions.relative_speed = glm.length(through_air)
        if conditions.relative_speed > STANDING:
            conditions.sideways, conditions.ahead = self._in_frame(through_air / conditions.relative_speed)
        conditions.lateral_g, conditions.forward_g = self._in_frame(self._acceleration)
        if self._rotation is not None:
            conditions.gravity, conditions.gravity_forward = self._in_frame(-glm.dvec3(self.up))

    def _wind(self) -> glm.dvec3:
        """In top speeds. With no view it is for a level camera, which has the world's x on its right."""
        wind = glm.dvec3(self.wind)
        wind /= max(self.top_speed, float(max(map(abs, self.wind))) / FASTEST_SAMPLE)
        if self._rotation is not None:
            return wind
        up = glm.dvec3(self.up)
        if abs(up.x) < 0.9:
            right = glm.normalize(glm.dvec3(1, 0, 0) - up * up.x)
        else:
            right = glm.normalize(glm.cross(self._forward, up))
        return glm.dvec3(glm.dot(wind, right), glm.dot(wind, up), glm.dot(wind, glm.cross(right, up)))

    def _travel(self) -> glm.dvec3:
        if self._viewed:
            # Measuring starts at a sample, not at the first frame, so that it is the same at any frame rate.
            if self._sampled_eye is not None:
                moved = (self._eye - self._sampled_eye) / self._since_view / self.top_speed
                self._measured.append(_limited(moved, FASTEST_SAMPLE))
            self._sampled_eye, self._since_view, self._viewed = self._eye, 0.0, False
        measured = _limited(_steady(self._measured), MAX_RELATIVE_SPEED) if self._measured else glm.dvec3()
        if self._speed is None:
            return measured
        relative_speed = max(-MAX_RELATIVE_SPEED, min(MAX_RELATIVE_SPEED, self._speed / self.top_speed))
        if glm.length(measured) > STANDING * abs(relative_speed):
            return glm.normalize(measured) * abs(relative_speed)
        forward = self._forward * relative_speed
        return forward if self._rotation is None else glm.transpose(self._rotation) * forward

    def _in_frame(self, vector: glm.dvec3) -> tuple[complex, float]:
        """A world vector's part across the frame, and its part along the line of sight."""
        seen = vector if self._rotation is None else self._rotation * vector
        return complex(seen.x, -seen.y), -seen.z


def _steady(samples: deque[glm.dvec3]) -> glm.dvec3:
    """Their mean, less any teleport. A median is biased if the game moves in ticks of its own."""
    if len(samples) < 2:
        return glm.dvec3()
    usual = sorted(map(glm.length, samples))[-2]
    kept = [sample for sample in samples if glm.length(sample) <= WILD * usual]
    return sum(kept, glm.dvec3()) / len(kept)


def _median(vectors: deque[glm.dvec3]) -> glm.dvec3:
    a, b, c = vectors
    return glm.max(glm.min(a, b), glm.min(glm.max(a, b), c))


def _limited(vector: glm.dvec3, limit: float) -> glm.dvec3:
    length = glm.length(vector)
    if not math.isfinite(length):
        return glm.dvec3()
    return vector * (limit / length) if length > limit else vector
