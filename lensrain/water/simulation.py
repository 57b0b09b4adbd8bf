"""All the water on one glass, advanced in fixed steps so that the frame rate cannot change the rain."""

import copy
import dataclasses
import enum
import functools
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

import numpy as np

from ..arguments.matrices import Matrix
from ..profiles import Outline, Profile
from . import arrival, beads, drying, forces, merging, skipping, splash
from .arrays import Indices
from .camera import CameraMotion
from .conditions import Conditions
from .cuts import RecentCameras
from .drops import DropStore, settle
from .film import Film, leave_drops
from .frames import Frames
from .glass import Glass, unmoved
from .mist import Mist
from .rivulets import Rivulets
from .wetness import Wetness
from .wipers import Wipers

STEP = 1 / 30
LONGEST_UPDATE = 2.0
_ROUNDING = 1e-9  # Eight frames at 240 a second must make one step, however their sum rounds.
# Soaking runs one lifetime in long strides, then in short ones, in which runners can leave rivulets, and then
# enough true steps for the last landings to merge.
_LONG_STRIDES, _SHORT_STRIDES, _SOAK_STEPS = 20, 28, 12
_SHORT_STRIDE, _LONGEST_SOAK = 1.75 * STEP, 10.0
_FAINT_MIST = 0.12
_NO_DROPS = np.empty(0, np.intp)

Arguments = ParamSpec("Arguments")
Seed = int | np.random.SeedSequence | None


class Phase(enum.Enum):
    """What changes slowly is worked out on only some steps, which take turns."""

    STEER = enum.auto()  # Forces, and merging.
    TRACE = enum.auto()  # Mist, tracks, beads and the nodes of rivulets.
    TIDY = enum.auto()  # As TRACE, but in place of beads: evaporation, and removing what has ended.


_CYCLE = (Phase.STEER, Phase.TRACE, Phase.STEER, Phase.TIDY)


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
        self.drops, self.rivulets, self.mist, self.film = (
            DropStore(),
            Rivulets(self.glass.room),
            Mist(),
            Film(),
        )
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
            self._step(STEP)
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
        seconds, self.skip_due, before = self.skip_due, 0.0, dataclasses.replace(self.conditions)
        self._sample()
        steady = dataclasses.replace(self.conditions, lateral_g=0j, forward_g=0.0)
        if not self.camera.knows_speed:  # One view gives none, so go by the camera before.
            steady.relative_speed, steady.ahead, steady.sideways = (
                before.relative_speed,
                before.ahead,
                before.sideways,
            )
        skipping.skip(self._wetness, self._rainfall, self.glass, self.profile, steady, self._rng, seconds)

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
        if (main := self.frames.main_aspect(frame, self.glass.aspect)) != self.glass.aspect:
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
        wiped_after = self.profile.wipe_interval * self.wipers.clears_all
        return min(self.profile.lifetime, wiped_after or _LONGEST_SOAK, _LONGEST_SOAK)

    def _wet_afresh(self) -> None:
        self._dry()
        # A plume is a passing thing, so its spray counts only for the last few steps.
        now, seconds = self.conditions, self._soaking_seconds()
        self.conditions = dataclasses.replace(now, spray=0.0, lateral_g=0j, forward_g=0.0)
        short = min(_SHORT_STRIDE, seconds / (_LONG_STRIDES + _SHORT_STRIDES))
        for _ in range(_LONG_STRIDES):
            self._step((seconds - short * _SHORT_STRIDES) / _LONG_STRIDES)
        for _ in range(_SHORT_STRIDES):
            self._step(short)
        self.conditions = now
        for _ in range(_SOAK_STEPS):
            self._step(STEP)

    @property
    def _wetness(self) -> Wetness:
        return Wetness(self.drops, self.rivulets, self.mist, self.film)

    def _sample(self) -> None:
        self.camera.sample(self.conditions)
        self.conditions.rain_share = self.glass.rain_share(self.profile, self.conditions)

    def _step(self, dt: float) -> None:
        phase, profile = _CYCLE[self._steps % len(_CYCLE)], self.profile
        self._steps += 1
        if phase is Phase.TIDY:
            self.drops.remove_ended()
            if self.rivulets.current.count:
                self.rivulets.remove_ended()
        runners = self._run(phase, dt)
        self.mist.waited += dt
        # A veil changes too slowly, and is too faint, for its steps to show at half the rate.
        if phase is Phase.TIDY or (
            phase is Phase.TRACE and (self.conditions.spray or self.mist.peak > _FAINT_MIST)
        ):
            if len(runners) and (profile.tracks or self.mist.visible):
                self.mist.cut_paths(self.drops.current, runners, self.glass, self.mist.waited)
            self.mist.advance(self.glass, profile, self.conditions, self.mist.waited)
        self._flood(dt)
        self._rainfall.land(self.drops, self.glass, profile, self.conditions, dt)
        if phase is Phase.STEER and profile.merging:
            merging.merge(self.drops, profile, 2 * dt)

    def _run(self, phase: Phase, dt: float) -> Indices:
        """Move the drops, and draw out the rivulets behind them. Returns the runners, unless it steers."""
        drops, profile = self.drops.current, self.profile
        tracing = phase is not Phase.STEER and profile.run_speed
        runners = forces.runners(drops) if tracing else _NO_DROPS
        self.drops.begin_step()
        if drops.count:
            if len(runners) and profile.rivulets and dt <= _SHORT_STRIDE:
                self.rivulets.extend(drops, runners, profile, self.conditions)
            drying.fade(drops, profile, dt)
            if phase is Phase.STEER:
                forces.steer(drops, self.glass, self.mist, profile, self.conditions, 2 * dt)
            forces.move(drops, dt)
            if phase is Phase.TIDY:
                drying.evaporate(drops, self.glass, profile, 4 * dt)
            if len(runners) and profile.beads and phase is Phase.TRACE:
                beads.shed(self.drops, runners, profile, self.conditions.rain, self._rng, 4 * dt)
            settle(drops)
        if self.rivulets.current.count or self.rivulets.previous.count:
            self.rivulets.follow(drops, dt)
        return runners

    def _flood(self, dt: float) -> None:
        """The film takes in the drops that it covers, and leaves drops where it tears."""
        torn = self.film.advance(self.glass, self.profile, self.conditions, self._rng, dt)
        if self.film.depth is not None:
            drops = self.drops.current
            drying.end_soon(drops, self.film.covers(self.glass.cells(drops.position)))
        if len(torn):
            leave_drops(self.drops, torn, self.glass, self.profile, self.conditions.rain, self._rng)


def _sequence_of(seed: Seed) -> np.random.SeedSequence:
    """Kept beside the generator, which cannot spawn others before numpy 1.25."""
    return seed if isinstance(seed, np.random.SeedSequence) else np.random.SeedSequence(seed)
