"""Keyboard and gamepad, read from events alone, so that a pad that vanishes is never asked anything."""

import contextlib
import math

import pygame

STEER_KEYS = {pygame.K_LEFT: -1, pygame.K_a: -1, pygame.K_RIGHT: 1, pygame.K_d: 1}
DRIVE_KEYS = {pygame.K_UP: 1, pygame.K_w: 1, pygame.K_DOWN: -1, pygame.K_s: -1, pygame.K_SPACE: -1}
LOOK_KEYS = {pygame.K_q: -1, pygame.K_e: 1}
LOOK_LAG = 0.12  # seconds
STEER_AXIS = 0
DRIVE_BUTTONS = {0: 1, 1: -1}
TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERRIGHT: 1, pygame.CONTROLLER_AXIS_TRIGGERLEFT: -1}
AXIS_RANGE = 32767
DEAD_ZONE = 0.15
KEY_STEER_RATE = 4.5  # full lock a second: a tap is a small correction


def _beyond_dead_zone(value: float) -> float:
    return (value - max(-DEAD_ZONE, min(value, DEAD_ZONE))) / (1 - DEAD_ZONE)


def _clamp(value: float, limit: float = 1.0) -> float:
    return max(-limit, min(value, limit))


class Inputs:
    """The autopilot rides until a control is touched, and again when the last pad is unplugged."""

    def __init__(self) -> None:
        self.riding = False
        self._keys: set[int] = set()
        self._key_steer = self._look = 0.0
        self._pads: dict[int, object] = {}  # a pad reports only while it is held open
        self._stick = 0.0
        self._pedals: dict[tuple[str, int], float] = {}
        pygame.joystick.init()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in STEER_KEYS | DRIVE_KEYS:
            self._keys.add(event.key)
            self.riding = True
        elif event.type == pygame.KEYDOWN and event.key in LOOK_KEYS:
            self._keys.add(event.key)
        elif event.type == pygame.KEYUP:
            self._keys.discard(event.key)
        elif event.type == pygame.JOYDEVICEADDED:
            self._open_pad(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._pads.pop(event.instance_id, None)
            self._stick, self._pedals = 0.0, {}
            self.riding = bool(self._keys - LOOK_KEYS.keys())
        elif event.type == pygame.JOYAXISMOTION and event.axis == STEER_AXIS:
            self._stick = _beyond_dead_zone(event.value)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button in DRIVE_BUTTONS:
            held = event.type == pygame.JOYBUTTONDOWN
            self._pedals["button", event.button] = held * DRIVE_BUTTONS[event.button]
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in TRIGGERS:
            self._pedals["trigger", event.axis] = (
                _beyond_dead_zone(event.value / AXIS_RANGE) * TRIGGERS[event.axis]
            )
        self.riding |= bool(self._stick or any(self._pedals.values()))

    def _open_pad(self, index: int) -> None:
        # Raw axes number the triggers differently on each pad; SDL's controller layer knows which they are.
        from pygame._sdl2 import controller

        with contextlib.suppress(RuntimeError):  # pygame's errors: the pad has gone again
            controller.init()
            pad = pygame.joystick.Joystick(index)
            mapped = controller.Controller(index) if controller.is_controller(index) else None
            self._pads[pad.get_instance_id()] = pad, mapped

    def look(self, dt: float) -> float:
        """How far the rider's head is turned, from -1, left, to 1."""
        wanted = sum(LOOK_KEYS.get(key, 0) for key in self._keys)
        self._look += (wanted - self._look) * -math.expm1(-dt / LOOK_LAG)
        return self._look

    def read(self, dt: float) -> tuple[float, float] | None:
        """Steer and drive, each -1 to 1; None while the autopilot rides."""
        wanted = _clamp(sum(STEER_KEYS.get(key, 0) for key in self._keys))
        self._key_steer += _clamp(wanted - self._key_steer, KEY_STEER_RATE * dt)
        pedals = [DRIVE_KEYS.get(key, 0) for key in self._keys] + list(self._pedals.values())
        drive = min(pedals) if min(pedals, default=0) < 0 else max(pedals, default=0)  # the brake wins
        return (_clamp(self._key_steer + self._stick), drive) if self.riding else None
