"""Riders who follow the racing line, brake for corners and pass one another."""

import numpy as np

from .riding import BRAKING, FULL_TURN_SPEED, GRAVITY, MAX_LEAN, TOP_SPEED, Controls, Pack
from .track import HALF_WIDTH, FloatArray, Track

CORNERING = 11.0  # m/s²
BRAKING_USED = 0.62
LOOK_AHEAD = 0.25  # seconds: about the time that the bike takes to lean
RETURN_SECONDS = 0.8
STEERING_GAIN = 2.6
FORM_SWING = 0.05  # a rider's pace comes and goes by this share, so places keep changing
CATCH_UP = (-0.25, 0.07)  # limits of the share by which rivals wait for the player, or chase
CATCH_UP_METRES = 420.0
STATIONS = np.array([0, 9, 17, 29, -8, -15])  # metres ahead of the player that each rival tries to be
LANE_SWING = 1.7
PASSING_RANGE, PASSING_ROOM = 13.0, 1.9


def speed_limits(track: Track) -> FloatArray:
    """For each metre, the fastest speed from which every corner ahead can still be made."""
    corner = np.minimum(CORNERING / np.maximum(np.abs(track.curvature), 1e-6), TOP_SPEED**2)
    # v² may fall by 2a a metre. Two laps, so that the last straight sees the first corner.
    shed = 2 * BRAKING * BRAKING_USED * np.arange(2 * track.length)
    squared = np.minimum.accumulate((np.tile(corner, 2) + shed)[::-1])[::-1] - shed
    return np.asarray(np.sqrt(squared[: track.length]))


class Autopilot:
    def __init__(self, track: Track, riders: int, rng: np.random.Generator) -> None:
        self._track = track
        self.limits = speed_limits(track)
        self._form_rate, self._lane_rate = rng.uniform(0.14, 0.3, (2, riders))
        self._form_phase = rng.uniform(0, 2 * np.pi, riders)
        self._lane_phase = rng.uniform(-0.3, 0.3, riders) + np.array([0, 1.2, -1.3, 2.7, -2.2, 1.9])

    def lanes(self, time: float) -> FloatArray:
        """Each rider's preferred lane, in metres right of the racing line."""
        return np.asarray(LANE_SWING * np.sin(self._lane_rate * time + self._lane_phase))

    def controls(self, pack: Pack, time: float) -> Controls:
        track = self._track
        soon = pack.s + pack.speed * LOOK_AHEAD
        lead = track.ahead(pack.s, pack.s[:, None])  # [i, j]: how far j is ahead of i
        beside = pack.d[:, None] - pack.d
        in_way = (lead > -3) * (1 - np.abs(lead) / PASSING_RANGE).clip(0, 1)
        in_way *= (1 - np.abs(beside) / PASSING_ROOM).clip(0, 1)
        dodge = 3 * PASSING_ROOM * (np.sign(beside) * in_way).sum(axis=1)
        goal = track.at(track.line, soon + pack.speed * RETURN_SECONDS) + self.lanes(time) + dodge
        goal = goal.clip(1 - HALF_WIDTH, HALF_WIDTH - 1)

        speed = np.maximum(pack.speed, FULL_TURN_SPEED)
        heading = ((goal - pack.d) / (speed * RETURN_SECONDS)).clip(-0.3, 0.3)
        curvature = track.at(track.curvature, soon)
        yaw_rate = curvature * pack.speed / (1 - curvature * pack.d) + STEERING_GAIN * (
            heading - pack.heading
        )
        steer = np.arctan(yaw_rate * speed / GRAVITY) / MAX_LEAN

        form = FORM_SWING * np.sin(self._form_rate * time + self._form_phase)
        pace = 1 + form + np.clip((pack.s[0] + STATIONS - pack.s) / CATCH_UP_METRES, *CATCH_UP)
        throttle = np.minimum(0.88 + 2.4 * (pace - 1), 1)
        drive = (0.6 * (pace * track.at(self.limits, soon) - pack.speed)).clip(-1, throttle)
        return Controls(steer.clip(-1, 1), drive)
