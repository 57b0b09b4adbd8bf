"""The race: six bikes on a fixed clock, their laps, and a record of the last stretch for replays."""

import bisect
from collections import deque
from typing import NamedTuple

import numpy as np

from .autopilot import STATIONS, Autopilot
from .riding import Pack, ride
from .track import FloatArray, Track

Rgb = tuple[int, int, int]


class Team(NamedTuple):
    name: str
    number: int
    main: Rgb
    trim: Rgb
    accent: Rgb


TEAMS = (  # the player's comes first
    Team("LENSRAIN", 7, (214, 24, 28), (238, 238, 236), (22, 22, 26)),
    Team("NIMBUS", 21, (18, 70, 200), (14, 18, 40), (190, 240, 30)),
    Team("SQUALL", 44, (255, 112, 10), (20, 26, 60), (240, 240, 240)),
    Team("CAUSTIC", 12, (70, 190, 40), (18, 20, 20), (240, 240, 240)),
    Team("MONSOON", 63, (250, 204, 16), (22, 22, 26), (240, 240, 240)),
    Team("PRISM", 88, (232, 236, 240), (0, 160, 176), (20, 24, 40)),
)
LAPS = 5
TICK = 1 / 60
MEMORY_SECONDS = 16.0
LONGEST_GAP = 600.0
RUN_UP_SECONDS = 1.2  # ridden before the first frame, so that the plumes are already up
GRID = -150.0 + STATIONS  # a rolling start
START_SPEED = 48.0


class Race:
    def __init__(self, track: Track, seed: int) -> None:
        self.track = track
        self._autopilot = Autopilot(track, len(TEAMS), np.random.default_rng(seed))
        still = np.zeros(len(TEAMS))
        d = track.at(track.line, GRID) + self._autopilot.lanes(0)
        self._pack = Pack(GRID, d, still, still + START_SPEED, still, still, still)
        self._past = deque([np.array(self._pack)], maxlen=round(MEMORY_SECONDS / TICK))
        # The farthest that any bike had got, at each tick.
        self._front = deque([float(GRID.max())], maxlen=round(LONGEST_GAP / TICK))
        self._ticks = 0
        self.time = 0.0
        self.crossings: list[float] = []  # when the player crossed the line
        self.result: int | None = None  # the player's place at the flag
        self.advance(RUN_UP_SECONDS, None)

    def advance(self, dt: float, player: tuple[float, float] | None) -> None:
        """`player` is steer and drive, or None to leave the bike to the autopilot."""
        self.time += dt
        while self._ticks * TICK < self.time:
            controls = self._autopilot.controls(self._pack, self._ticks * TICK)
            if player is not None:
                controls.steer[0], controls.drive[0] = player
            before, self._pack = self._pack.s[0], ride(self._pack, controls, self.track, TICK)
            self._past.append(np.array(self._pack))
            self._front.append(max(self._front[-1], float(self._pack.s.max())))
            line = len(self.crossings) * self.track.length
            if self._pack.s[0] >= line:
                self.crossings.append(TICK * (self._ticks + (line - before) / (self._pack.s[0] - before)))
                if len(self.crossings) == LAPS + 1:
                    self.result = self.order().index(0) + 1
            self._ticks += 1

    @property
    def earliest(self) -> float:
        """The first moment that is still remembered."""
        return (self._ticks - len(self._past) + 1) * TICK

    def at(self, time: float | FloatArray) -> Pack:
        """The pack at a remembered time; for an array of times, each field gains a first axis."""
        ticks = np.clip((np.atleast_1d(time) - self.earliest) / TICK, 0, len(self._past) - 1 - 1e-9)
        low, high = (np.array([self._past[int(tick) + later] for tick in ticks]) for later in (0, 1))
        states = low + (high - low) * (ticks % 1)[:, None, None]
        return Pack(*(states.swapaxes(0, 1) if np.ndim(time) else states[0]))

    def order(self) -> list[int]:
        """Indices into TEAMS, the leader first."""
        return [int(index) for index in np.argsort(-self._pack.s)]

    def gap(self, index: int) -> float:
        """The seconds since the first bike passed where this one is."""
        return TICK * (len(self._front) - 1 - bisect.bisect_left(self._front, self._pack.s[index]))

    @property
    def lap_times(self) -> list[float]:
        return [float(seconds) for seconds in np.diff(self.crossings)]
