"""How a bike responds to its controls. Every function takes the whole pack at once."""

from typing import NamedTuple

import numpy as np

from .track import HALF_WIDTH, KERB_WIDTH, FloatArray, Track

GRAVITY = 9.81
TOP_SPEED = 76.0  # m/s
GEAR_TOPS = (19, 30, 42, 54, 65, TOP_SPEED)
ACCELERATION = 11.0
BRAKING = 15.0
COASTING = 1.5
GRASS_DRAG = 0.95  # per second
MAX_LEAN = np.radians(56)
LEAN_SECONDS = 0.22
HANG_SECONDS = 0.3
FULL_TURN_SPEED = 13.0  # any slower, and the bike turns less rather than ever tighter
STRAIGHTENING = 0.9  # per second: the bike drifts back parallel to the track, which makes keys enough
MAX_HEADING = 0.9
WALL_GAP = 0.7
LEANING_REACH = 0.9  # a bike that leans at the wall meets it this much sooner, lying flat
GLANCING_SECONDS = 0.05
WALL_DRAG = 3.5
BIKE_LENGTH, BIKE_WIDTH = 2.3, 1.15


class Pack(NamedTuple):
    """Angles are radians and, like `d` and `hang`, positive to the right."""

    s: FloatArray  # counts on from lap to lap
    d: FloatArray
    heading: FloatArray  # against the track's direction
    speed: FloatArray
    lean: FloatArray
    hang: FloatArray  # how far the rider is off the seat, -1 to 1
    braking: FloatArray  # 0 to 1, smoothed: the rider sits up and the tail light brightens


class Controls(NamedTuple):
    steer: FloatArray  # -1 to 1
    drive: FloatArray  # 1 is full throttle, -1 full brake


def gear_and_revs(speed: float) -> tuple[int, float]:
    """The gear, counted from 1, and the revs as a share of their limit."""
    gear = int(np.searchsorted(GEAR_TOPS[:-1], speed))
    return gear + 1, speed / GEAR_TOPS[gear]


def _toward(value: FloatArray, goal: FloatArray | float, dt: float, seconds: float) -> FloatArray:
    return np.asarray(goal + (value - goal) * np.exp(-dt / seconds))


def ride(pack: Pack, controls: Controls, track: Track, dt: float) -> Pack:
    throttle, brake = controls.drive.clip(0, 1), (-controls.drive).clip(0, 1)
    on_grass = np.abs(pack.d) > HALF_WIDTH + KERB_WIDTH
    push = throttle * ACCELERATION * (1 - (pack.speed / TOP_SPEED) ** 2) - (1 - throttle) * COASTING
    speed = np.maximum(pack.speed + dt * (push - brake * BRAKING - on_grass * GRASS_DRAG * pack.speed), 0)

    balance = np.minimum(speed / FULL_TURN_SPEED, 1)
    lean = _toward(pack.lean, controls.steer * MAX_LEAN * balance, dt, LEAN_SECONDS)
    yaw_rate = GRAVITY * np.tan(lean) / np.maximum(speed, FULL_TURN_SPEED)
    curvature = track.at(track.curvature, pack.s)
    progress = speed * np.cos(pack.heading) / (1 - curvature * pack.d)
    turn = yaw_rate - curvature * progress - STRAIGHTENING * balance * pack.heading
    heading = (pack.heading + dt * turn).clip(-MAX_HEADING, MAX_HEADING)

    s = pack.s + dt * progress
    d = pack.d + dt * speed * np.sin(heading) + _push_apart(pack, track, dt)
    limit = track.at(track.wall, s) - WALL_GAP - LEANING_REACH * (np.sin(lean) * np.sign(d)).clip(0)
    scraping = (np.abs(d) > limit) & (heading * d > 0)
    heading = np.where(scraping, _toward(heading, 0.0, dt, GLANCING_SECONDS), heading)
    speed = speed * (1 - scraping * WALL_DRAG * dt)
    hang = _toward(pack.hang, (lean / (0.7 * MAX_LEAN)).clip(-1, 1), dt, HANG_SECONDS)
    braking = _toward(pack.braking, brake, dt, HANG_SECONDS)
    return Pack(s, d.clip(-limit, limit), heading, speed, lean, hang, braking)


def _push_apart(pack: Pack, track: Track, dt: float) -> FloatArray:
    """Bikes that touch shove each other aside; nobody falls."""
    alongside = np.abs(track.ahead(pack.s[:, None], pack.s)) < BIKE_LENGTH
    apart = pack.d[:, None] - pack.d
    overlap = np.maximum(BIKE_WIDTH - np.abs(apart), 0) * alongside
    return np.asarray((np.sign(apart) * overlap).sum(axis=1) * min(20 * dt, 0.5))
