"""Noticing the two units that games most often get wrong."""

import math
import warnings

LONG_FRAME = 2.0  # Frames of a second do occur. Longer ones, again and again, are milliseconds.
LONG_FRAMES_IN_A_ROW = 2


class UnitWatch:
    """Warns once about each."""

    def __init__(self) -> None:
        self._long_frames = 0
        self._warned: set[str] = set()

    def check(self, dt: float, fov_deg: float = math.inf) -> None:
        if dt:
            self._long_frames = self._long_frames + 1 if dt > LONG_FRAME else 0
        if self._long_frames >= LONG_FRAMES_IN_A_ROW:
            self._warn("dt", f"{dt:g} looks like milliseconds: pass seconds, as in clock.tick() / 1000")
        if fov_deg < math.pi:
            self._warn("fov_deg", f"{fov_deg:g} looks like radians: pass degrees, as in math.degrees(fov)")

    def _warn(self, name: str, advice: str) -> None:
        if name not in self._warned:
            self._warned.add(name)
            warnings.warn(f"lensrain: {name}={advice}", stacklevel=4)
