"""Camera cuts. The water of a camera that was left is kept for a while, so a glance away undoes no wipe."""

from typing import NamedTuple

from ..profiles import Profile
from .geometry.glass import Glass
from .wetness import Wetness

KEPT_CAMERAS = 4


class RecentCamera(NamedTuple):
    wetness: Wetness
    glass: Glass
    time: float


class RecentCameras:
    """By profile. After `seconds`, a camera is as wet as the weather whatever it was like before."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._time = 0.0
        self._cameras: dict[Profile, RecentCamera] = {}

    def advance(self, dt: float) -> None:
        self._time += dt
        while self._cameras and self._time - next(iter(self._cameras.values())).time > self._seconds:
            self._forget_oldest()

    def leave(self, profile: Profile, wetness: Wetness, glass: Glass) -> None:
        self._cameras.pop(profile, None)
        self._cameras[profile] = RecentCamera(wetness, glass, self._time)
        if len(self._cameras) > KEPT_CAMERAS:
            self._forget_oldest()

    def take(self, profile: Profile) -> tuple[Wetness, Glass, float] | None:
        """Its water, the glass that this was on, and the seconds since it was left."""
        recent = self._cameras.pop(profile, None)
        return None if recent is None else (recent.wetness, recent.glass, self._time - recent.time)

    def forget(self) -> None:
        self._cameras.clear()

    def _forget_oldest(self) -> None:
        del self._cameras[next(iter(self._cameras))]
