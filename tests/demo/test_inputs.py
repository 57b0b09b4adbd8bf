"""Keys and pads, as the events that SDL sends."""

import ctypes
from pathlib import Path

import pygame
import pytest
from pygame.event import Event

from demo_game.race.inputs import Inputs


def after(*events):
    inputs = Inputs()
    for event in events:
        inputs.handle(event)
    return inputs


def key(code, kind=pygame.KEYDOWN):
    return Event(kind, key=code)


def stick(value):
    return Event(pygame.JOYAXISMOTION, instance_id=0, axis=0, value=value)


def trigger(axis, value):
    return Event(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=value)


def test_the_autopilot_rides_until_a_control_is_touched():
    assert after(key(pygame.K_1), stick(0.1)).read(1) is None
    assert after(key(pygame.K_UP), key(pygame.K_UP, pygame.KEYUP)).read(1) == (0, 0)


def test_a_tap_steers_a_little_and_a_hold_steers_fully():
    inputs = after(key(pygame.K_LEFT))
    assert -0.3 < inputs.read(0.05)[0] < 0
    assert inputs.read(1)[0] == -1


def test_the_brake_wins_over_the_throttle():
    assert after(key(pygame.K_w), key(pygame.K_s)).read(1) == (0, -1)


def test_a_pad_steers_and_drives_by_degrees():
    steer, drive = after(stick(-1.0), trigger(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 19000)).read(0)
    assert (steer, drive) == pytest.approx((-1, 0.5), abs=0.02)
    assert after(Event(pygame.JOYBUTTONDOWN, instance_id=0, button=1)).read(0) == (0, -1)


def test_unplugging_the_pad_hands_back_to_the_autopilot_with_nothing_stuck():
    inputs = after(stick(1.0), Event(pygame.JOYDEVICEREMOVED, instance_id=0))
    assert inputs.read(1) is None
    inputs.handle(key(pygame.K_UP))
    assert inputs.read(1) == (0, 1)


def test_a_pad_that_is_gone_before_it_is_opened_is_ignored():
    pygame.display.init()
    assert after(Event(pygame.JOYDEVICEADDED, device_index=99)).read(1) is None


def test_sdls_own_virtual_pad_can_be_plugged_in_ridden_and_pulled_out(monkeypatch):
    def read():
        for event in pygame.event.get():
            inputs.handle(event)
        return inputs.read(0)

    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    pygame.quit()
    pygame.display.init()
    inputs = Inputs()
    loaded = Path("/proc/self/maps").read_text().split()
    sdl = ctypes.CDLL(next(word for word in loaded if "libSDL2-2" in word))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    game_controller, axes, buttons, hats = 1, 6, 15, 0
    index = sdl.SDL_JoystickAttachVirtual(game_controller, axes, buttons, hats)
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    assert read() is None
    sdl.SDL_JoystickSetVirtualAxis(pad, pygame.CONTROLLER_AXIS_LEFTX, 32767)
    sdl.SDL_JoystickSetVirtualAxis(pad, pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 32767)
    assert read() == pytest.approx((1, 1), abs=0.01)
    sdl.SDL_JoystickDetachVirtual(index)
    assert read() is None
    pygame.quit()
