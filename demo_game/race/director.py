"""Chooses the camera and the time on screen: live, or a replay of the last stretch."""

import functools
from collections.abc import Callable

from ..settings import CAMERAS, Settings
from . import cameras
from .cameras import MOUNTS, Shot
from .race import Race
from .trackside import Trackside, trackside

SHUTTER = 1 / 110
REPLAY_SECONDS = 12.0
LEAD_IN = 1.0  # cameras and plumes look this far back, so a replay starts no earlier in the record


class Director:
    def __init__(self, race: Race, settings: Settings) -> None:
        self._race, self._settings = race, settings
        self._mount = 0
        self._trackside = Trackside(race)
        self._replay_time: float | None = None

    @property
    def time(self) -> float:
        return self._race.time if self._replay_time is None else self._replay_time

    @property
    def replaying(self) -> bool:
        return self._replay_time is not None

    def advance(self, dt: float, player: tuple[float, float] | None) -> None:
        """The race waits while a replay runs, and goes on when the replay has caught up with it."""
        if self._replay_time is None:
            self._race.advance(dt, player)
        else:
            self._replay_time += dt
            if self._replay_time >= self._race.time:
                self._replay_time = None

    def choose(self, camera: str) -> None:
        """Choosing the bike's cameras again moves on to the next mount."""
        if camera == self._settings.camera == "bike_mounted":
            self._mount = (self._mount + 1) % len(MOUNTS)
        self._settings.camera = camera

    def choose_next(self) -> None:
        """Through every camera, and every mount."""
        if self._settings.camera == "bike_mounted":
            self.choose("bike_mounted")
            if self._mount:
                return
        self.choose(CAMERAS[(CAMERAS.index(self._settings.camera) + 1) % len(CAMERAS)])

    def toggle_replay(self) -> None:
        start = max(self._race.time - REPLAY_SECONDS, self._race.earliest + LEAD_IN)
        self._replay_time = None if self.replaying else start

    def shots(self, look: float = 0.0) -> tuple[Shot, Shot]:
        """The shot now, and the same camera's when its shutter opened."""
        shot_at = self._camera(look)
        return shot_at(self._race, self.time), shot_at(self._race, self.time - SHUTTER)

    def _camera(self, look: float) -> Callable[[Race, float], Shot]:
        match self._settings.camera:
            case "cockpit":
                return functools.partial(cameras.cockpit, look=look)
            case "tv_replay":
                return functools.partial(trackside, place=self._trackside.place_at(self.time))
            case "bike_mounted":
                return functools.partial(cameras.mounted, mount=list(MOUNTS)[self._mount])
            case _:
                return cameras.chase
