"""The free camera: WASD to move, the mouse to look."""

import math

import pygame
from pyglm import glm

FOV_DEG = 60.0

_START = (0.0, 1.5, 0.0)
_START_PITCH = -0.1
_SPEED, _SPRINT = 3.0, 80.0  # m/s; the sprint shows the rain as a racer sees it
_RESPONSE = 8.0  # per second
_RADIANS_PER_PIXEL = 0.0022
_STEEPEST = math.radians(89)
_LOWEST, _HIGHEST = 0.06, 60.0
_MOVES = {  # right, up, forward
    pygame.K_w: (0, 0, 1),
    pygame.K_s: (0, 0, -1),
    pygame.K_a: (-1, 0, 0),
    pygame.K_d: (1, 0, 0),
    pygame.K_e: (0, 1, 0),
    pygame.K_q: (0, -1, 0),
}
_RETURNS = (pygame.WINDOWENTER, pygame.WINDOWFOCUSGAINED, pygame.WINDOWSIZECHANGED)


class Walker:
    def __init__(self) -> None:
        self.eye = glm.vec3(_START)
        self._yaw, self._pitch = 0.0, _START_PITCH
        self._velocity = glm.vec3()
        self._held: set[int] = set()
        self._tracking = False

    @property
    def view(self) -> glm.mat4:
        return glm.lookAt(self.eye, self.eye + self._heading() * self._tilt() * glm.vec3(0, 0, -1), (0, 1, 0))

    def lose_mouse(self) -> None:
        """Ignore the next motion, which is only the jump to where the pointer is captured."""
        self._tracking = False

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._held.add(event.key)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type in _RETURNS:
            self.lose_mouse()

    def look(self, right: float, down: float) -> None:
        """Turn by a motion of the mouse, in pixels."""
        if self._tracking:
            self._yaw -= right * _RADIANS_PER_PIXEL
            self._pitch = min(max(self._pitch - down * _RADIANS_PER_PIXEL, -_STEEPEST), _STEEPEST)
        self._tracking = True

    def update(self, dt: float) -> None:
        right, up, forward = sum((glm.vec3(_MOVES[key]) for key in self._held & _MOVES.keys()), glm.vec3())
        speed = _SPRINT if self._held & {pygame.K_LSHIFT, pygame.K_RSHIFT} else _SPEED
        wanted = self._heading() * glm.vec3(right, 0, -forward) * speed / max(math.hypot(right, forward), 1)
        wanted.y = up * _SPEED
        self._velocity += (wanted - self._velocity) * -math.expm1(-_RESPONSE * dt)
        self.eye += self._velocity * dt
        self.eye.y = min(max(self.eye.y, _LOWEST), _HIGHEST)

    def _heading(self) -> glm.quat:
        return glm.angleAxis(self._yaw, (0, 1, 0))

    def _tilt(self) -> glm.quat:
        return glm.angleAxis(self._pitch, (1, 0, 0))
