"""All the water on one glass, advanced in fixed steps so that the frame rate cannot change the rain."""

import copy
import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

import numpy as np

from ..arguments.matrices import Matrix
from ..profiles import Outline, Profile
from . import schedule, stepping
from .camera import CameraMotion
from .coating import splash
from .coating.film import Film
from .coating.mist import Mist
from .conditions import Conditions
from .cuts import RecentCameras
from .droplets import arrival, drying
from .droplets.drops import DropStore
from .droplets.rivulets import Rivulets
from .geometry.frames import Frames
from .geometry.glass import Glass, unmoved
from .schedule import STEP as STEP
from .schedule import Step
from .wetness import Wetness
from .wiping.wipers import Wipers

LONGEST_UPDATE = 2.0
_ROUNDING = 1e-9  # Eight frames at 240 a second must make one step, however their sum rounds.
_LONGEST_SOAK = 10.0  # After this many seconds, glass is about as wet as it will get.
_PLUME_SECONDS = 0.5  # A plume passes quickly, so its spray counts only for the end of a cut or a soak.

Arguments = ParamSpec("Arguments")
Seed = int | np.random.SeedSequence | None


def _change(
    change: Callable[Concatenate["Water", Arguments], None],
) -> Callable[Concatenate["Water", Arguments], None]:
    """Marks what changes the water. If an exception cuts it short, the water is dropped and soaked later."""

    @functools.wraps(change)
    def guarded(water: "Water", /, *arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        water.version = object()
        try:
            change(water, *arguments, **options)
        except BaseException:
            water._start_again()
            raise

    return guarded


class Water:
    def __init__(
        self, profile: Profile, camera: CameraMotion, seed: Seed, glass: Glass | None = None
    ) -> None:
        self.profile, self.camera = profile, camera
        self.conditions = Conditions()
        self.glass = glass or unmoved(16 / 9, profile.glass)
        self.drops = DropStore()
        self.rivulets = Rivulets(self.glass.room)
        self.mist = Mist()
        self.film = Film()
        self.version = object()  # Replaced whenever the drops or the rivulets may have changed.
        self._seeds = _sequence_of(seed)
        self._rng = np.random.default_rng(self._seeds)
        self._rainfall = arrival.Rainfall(self._seeds)
        self.wipers = Wipers(has_own=self.glass.has_own_wiper)
        self.frames = Frames()
        self._recent_cameras = RecentCameras(_LONGEST_SOAK)
        self._soak_due = False
        self.skip_due = 0.0  # The seconds of rain that the glass has still to get, after a cut.
        self._since_step = 0.0
        self._steps = 0

    @property
    def progress(self) -> float:
        """How far to draw the drops from the step before to the last. The picture runs one step behind."""
        return max(self._since_step / STEP, 0.0)

    @property
    def dry(self) -> bool:
        return not (
            self.drops.current.count or self.rivulets.current.count or self.mist.visible or self.film.visible
        )

    def update(self, dt: float, speed: float | None, view: Matrix | None) -> None:
        self.camera.observe(dt, speed, view)
        if self.skip_due:
            self.finish_cut()
        dt = min(dt, LONGEST_UPDATE)
        has_jumped = self.wipers.pass_time(dt)
        if has_jumped:
            self._follow_game()
        self._since_step += dt
        if self._since_step >= STEP - _ROUNDING:
            self._catch_up()
        if dt or has_jumped:
            self.film.set_wave(self.wipers.wave(self.glass, self.profile, STEP, self._since_step))

    @_change
    def _follow_game(self) -> None:
        """What the game's own animation has crossed is wiped at once."""
        self.wipers.follow(self.glass, self._wetness, self.profile, self._rng)
        self.drops.previous.opacity[self.drops.current.opacity == 0] = 0

    @_change
    def _catch_up(self) -> None:
        self._sample()
        if self._soak_due:
            self._wet_afresh()
        while self._since_step >= STEP - _ROUNDING:
            self._since_step -= STEP
            self._advance(schedule.normal_step(self._steps), self.conditions)
            self._steps += 1
            self.wipers.step(self.profile, STEP, self._since_step)
            self.wipers.follow(self.glass, self._wetness, self.profile, self._rng)
            self._recent_cameras.advance(STEP)

    @_change
    def cut(self, profile: Profile, outline: Outline) -> None:
        """Change to another camera. Its rain waits for `finish_cut`, by when its view may be known."""
        self._sample()
        self.camera.cut()
        recent = None
        if profile != self.profile:
            self.wipers.finish(self.glass, self._wetness, self.profile, self._rng)
            self._recent_cameras.leave(self.profile, self._wetness._replace(film=Film()), self.glass)
            recent = self._recent_cameras.take(profile)
        self.profile = profile
        self._dry()
        if outline != self.glass.outline:
            self.glass = unmoved(self.glass.aspect, outline)
        self.skip_due = self._soaking_seconds()
        if recent is not None:
            wetness, glass, seconds = recent
            if glass.aspect == self.glass.aspect:
                self.glass = glass.moved(outline) if outline != glass.outline else glass
            wetness.drops.next_id = self.drops.next_id
            wetness.carry(glass, self.glass, self._rng)
            self.drops, self.rivulets, self.mist, self.film = wetness
            self.skip_due = seconds

    @_change
    def finish_cut(self) -> None:
        seconds, self.skip_due = self.skip_due, 0.0
        before = dataclasses.replace(self.conditions)
        self._sample()
        weather = dataclasses.replace(self.conditions)
        if not self.camera.knows_speed:  # One view gives no speed, so use that of the camera before.
            weather.relative_speed = before.relative_speed
            weather.ahead, weather.sideways = before.ahead, before.sideways
        if seconds:
            self._age_quickly(schedule.fast_forward(seconds), weather)

    @_change
    def soak(self) -> None:
        self._recent_cameras.forget()
        self._sample()
        self._wet_afresh()

    @_change
    def clear(self) -> None:
        self._recent_cameras.forget()
        self._dry()

    @_change
    def reseed(self, seed: Seed) -> None:
        self._seeds = _sequence_of(seed)
        self._rng = np.random.default_rng(self._seeds)
        self._rainfall = arrival.Rainfall(self._seeds)

    @_change
    def add_drop(self, on_screen: complex, radius: float) -> None:
        position = self.glass.from_screen(np.array([on_screen]))
        radii = np.array([radius / self.glass.scale])
        if not self.drops.current.count:
            self._steps = 0  # On dry glass, act on it at once.
        age = STEP - self._since_step  # So that it reads 0 in the picture, which runs behind.
        life = drying.life_of(radii, self.profile, self.conditions.rain)
        self.drops.add(position, radii, at_once=True, time_left=life, age=age)

    @_change
    def splash(self, strengths: Sequence[float]) -> None:
        """There is one for each pane."""
        for tile, strength in zip(self.glass.tiles, strengths, strict=True):
            if size := strength * self.profile.splash:
                splash.throw(self.drops, self.film, tile, self.profile, size, self._rng)

    def wipe(self) -> None:
        self.wipers.wipe(self.profile, self._since_step)

    def set_outline(self, outline: Outline) -> None:
        if outline != self.glass.outline:
            self._carry_to(self.glass.moved(outline))

    def seen_in(self, frame: tuple[int, int]) -> "Water":
        """What to draw in a frame of this size. The glass takes the shape of the main frame, and no other."""
        main = self.frames.main_aspect(frame, self.glass.aspect)
        if main != self.glass.aspect:
            self._carry_to(self.glass.resized(main))
        if frame[0] / frame[1] == main:
            return self
        view = copy.copy(self)
        view.glass = self.glass.stretched(frame[0] / frame[1])
        return view

    def _dry(self) -> None:
        self._soak_due, self.skip_due = False, 0.0
        self.drops, self.rivulets = DropStore(self.drops.next_id), Rivulets(self.glass.room)
        self.mist, self.film = Mist(), Film()
        self.wipers.dry()

    def _start_again(self) -> None:
        self._dry()
        self._rainfall = arrival.Rainfall(self._seeds)
        self._since_step, self._soak_due = 0.0, True

    @_change
    def _carry_to(self, glass: Glass) -> None:
        old, self.glass = self.glass, glass
        self._wetness.carry(old, glass, self._rng)

    def _soaking_seconds(self) -> float:
        seconds = min(self.profile.lifetime, _LONGEST_SOAK)
        if self.profile.wipe_interval and self.wipers.clears_all:
            return min(seconds, self.profile.wipe_interval)
        return seconds

    def _wet_afresh(self) -> None:
        self._dry()
        self._age_quickly(schedule.soak(self._soaking_seconds()), self.conditions)

    def _age_quickly(self, steps: list[Step], weather: Conditions) -> None:
        """Take these steps in steady weather: a swerve or a plume would not have lasted through them."""
        in_plume = dataclasses.replace(weather, lateral_g=0j, forward_g=0.0)
        before_plume = dataclasses.replace(in_plume, spray=0.0)
        seconds_left = sum(step.seconds for step in steps)
        for step in steps:
            self._advance(step, in_plume if seconds_left < _PLUME_SECONDS else before_plume)
            seconds_left -= step.seconds
        # The picture blends the last two steps, and must not show a long one.
        self.drops.begin_step()
        self.rivulets.begin_step()
        self.film.begin_step()

    def _advance(self, step: Step, conditions: Conditions) -> None:
        stepping.advance(self._wetness, self._rainfall, self.glass, self.profile, conditions, self._rng, step)

    @property
    def _wetness(self) -> Wetness:
        return Wetness(self.drops, self.rivulets, self.mist, self.film)

    def _sample(self) -> None:
        self.camera.sample(self.conditions)
        self.conditions.rain_share = self.glass.rain_share(self.profile, self.conditions)


def _sequence_of(seed: Seed) -> np.random.SeedSequence:
    """Kept beside the generator, which cannot spawn others before numpy 1.25."""
    return seed if isinstance(seed, np.random.SeedSequence) else np.random.SeedSequence(seed)
