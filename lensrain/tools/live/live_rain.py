"""A LensRain with the controls that `run` and `preview` share, kept in step with the artist's files."""

import contextlib
import dataclasses
import functools
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

from ...lens_rain import LensRain
from ...profiles import STOCK_FILES, Outline, Profile, load_with_files
from ...rain_base import MAX_INTENSITY
from . import watching
from .baker import Baker, Report

FOV_DEG = 60.0
FOV_LIMITS = (5.0, 120.0)

_INTENSITIES = (0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, MAX_INTENSITY)
_LONGEST_STEP_S = 0.25  # A longer gap between frames is a loading screen, not time that the rain should miss.


class LiveRain:
    """`speed` is a share of top speed. `errors` and `notes` hold the current ones for each kind of file."""

    def __init__(
        self, profile: str, textures: Path | None, *, intensity: float, speed: float, seed: int
    ) -> None:
        self.errors: dict[str, list[str]] = {}
        self.notes: dict[str, list[str]] = {}
        self._baker: Baker | None = None
        loaded, self._profile_files = _read(profile)
        with self._noting_warnings("profile"):
            self.rain = LensRain(loaded, intensity=intensity, seed=seed, top_speed=1.0)
        self.speed, self.fov_deg, self.spray = speed, FOV_DEG, 0.0
        self._told: list[str] = []
        self.profiles = list(dict.fromkeys([*STOCK_FILES, self._profile_files[0]]))
        self._chosen = self._profile_files[0]
        self._textures = [textures.absolute()] if textures else []
        self._profile_watch = watching.Watch(self._profile_files)
        self._textures_watch = watching.Watch(self._textures)
        self._next_poll = 0.0
        if textures:
            with self._noting_warnings("textures"):
                self._load_textures()

    @property
    def files(self) -> list[Path]:
        return [*self._profile_files, *self._textures]

    @property
    def status(self) -> str:
        return f"{self._chosen.stem}, rain {self.rain.intensity:g}"

    def follow(self, baker: Baker) -> Report:
        """Take the shapes from each of its bakes. Waits for the first, and returns how that went."""
        self._baker = baker
        self._take_bake(baker, first := baker.reports.get())
        return first

    def advance(self, dt: float) -> None:
        self.rain.update(min(dt, _LONGEST_STEP_S), speed=self.speed, fov_deg=self.fov_deg, spray=self.spray)

    def soak(self, draw: Callable[[LensRain], None]) -> None:
        """Wet the lens at once. Drawing it dry first tells it the frame's shape."""
        draw(self.rain)
        self.advance(0)
        self.rain.soak()

    def choose_profile(self, index: int) -> None:
        self._chosen = self.profiles[index % len(self.profiles)]
        self._attempt("profile", lambda: setattr(self.rain, "profile", self._read_chosen()))

    def next_profile(self) -> None:
        self.choose_profile(self.profiles.index(self._chosen) + 1)

    def more_rain(self) -> None:
        self.rain.intensity = min((i for i in _INTENSITIES if i > self.rain.intensity), default=MAX_INTENSITY)

    def less_rain(self) -> None:
        self.rain.intensity = max((i for i in _INTENSITIES if i < self.rain.intensity), default=0.0)

    def reload(self) -> None:
        """Take up saved files. One with a mistake becomes a problem, and the last good version runs on."""
        if time.monotonic() < self._next_poll:
            return
        self._next_poll = time.monotonic() + watching.POLL_S
        # A broken profile may name a base that we have never read, so it is tried until it mends.
        if self._profile_watch.changed(self._profile_files) or "profile" in self.errors:
            self._attempt("profile", lambda: self.rain.retune(self._read_chosen()))
        if self._textures_watch.changed(self._textures):
            self._attempt("textures", self._load_textures)
        while self._baker and not self._baker.reports.empty():
            self._take_bake(self._baker, self._baker.reports.get())

    def new_problems(self) -> list[str]:
        """Those that the last call did not return, so that a terminal shows each once."""
        lines = [line for lines in (*self.errors.values(), *self.notes.values()) for line in lines]
        told, self._told = set(self._told), lines
        return [line for line in lines if line not in told]

    def _attempt(self, kind: str, load: Callable[[], None]) -> None:
        self.errors.pop(kind, None)
        try:
            with self._noting_warnings(kind):
                load()
        except ValueError as error:
            self.errors[kind] = [str(error)]

    @contextlib.contextmanager
    def _noting_warnings(self, kind: str) -> Iterator[None]:
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
            yield
        self.notes[kind] = [str(warning.message) for warning in caught]

    def _take_bake(self, baker: Baker, report: Report) -> None:
        self.errors["masks"], self.notes["masks"] = report.errors, report.notes
        if not report.errors:
            self._attempt("textures", lambda: setattr(self.rain, "textures", baker.atlas))

    def _read_chosen(self) -> Profile:
        loaded, self._profile_files = _read(self._chosen)
        return loaded

    def _load_textures(self) -> None:
        self.rain.textures = self._textures[0]


def _read(profile: str | Path) -> tuple[Profile, list[Path]]:
    """The profile and its files, atlas included. They are absolute, because a game may change directory."""
    loaded, files = load_with_files(profile)
    # That outline follows the demo's fairing. Over another game it would cut the water off in mid-air.
    if loaded.glass == _stock_outline():
        loaded = dataclasses.replace(loaded, glass=())
    return loaded, [Path(path).absolute() for path in (*files, loaded.textures) if path]


@functools.cache
def _stock_outline() -> Outline:
    return Profile.load("cockpit").glass
