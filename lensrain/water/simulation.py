"""All the water on one glass, advanced in fixed steps so that the frame rate cannot change the rain."""

import dataclasses

import numpy as np

from ..matrices import Matrix
from ..profiles import Outline, Profile
from . import arrival, beads, drying, forces, merging, splash
from .camera import CameraMotion
from .conditions import Conditions
from .drops import Drops
from .film import Film
from .glass import Glass
from .wiper import Sweep

STEP = 1 / 30
LONGEST_UPDATE = 2.0
_ROUNDING = 1e-9  # Eight frames at 240 a second must make one step, however their sum rounds.
# Soaking runs one lifetime in long strides, then enough true steps for the last landings to merge.
_SOAK_STRIDES, _SOAK_STEPS, _LONGEST_SOAK = 32, 12, 10.0


class Water:
    def __init__(self, profile: Profile, camera: CameraMotion, seed: int | None) -> None:
        self.profile = profile
        self.conditions = Conditions()
        self.glass = Glass(16 / 9, profile.glass)
        self.drops = Drops()
        self.film = Film()
        self._camera = camera
        self._rng = np.random.default_rng(seed)
        self._rainfall = arrival.Rainfall(self._rng)
        self._sweep: Sweep | None = None
        self._since_wipe = 0.0
        self._since_step = 0.0
        self._steers_next = True

    @property
    def progress(self) -> float:
        """How far to draw the drops from the step before to the last. The picture runs one step behind."""
        return max(self._since_step / STEP, 0.0)

    @property
    def dry(self) -> bool:
        return not (self.drops.count or self.film.misty)

    def update(self, dt: float, speed: float | None, view: Matrix | None) -> None:
        self._camera.observe(dt, speed, view)
        self._since_step += min(dt, LONGEST_UPDATE)
        if self._since_step < STEP - _ROUNDING:
            return
        self._camera.sample(self.conditions)
        while self._since_step >= STEP - _ROUNDING:
            self._since_step -= STEP
            self._step()

    def cut(self) -> None:
        """Change to another camera, whose glass is as wet as the weather has made it."""
        self._camera.sample(self.conditions)
        self._camera.cut()
        self._wet_afresh()

    def soak(self) -> None:
        self._camera.sample(self.conditions)
        self._wet_afresh()

    def _wet_afresh(self) -> None:
        self.clear()
        # A plume is a passing thing, so its spray counts only for the last few steps.
        now = self.conditions
        self.conditions = dataclasses.replace(now, spray=0.0, swerve=0j, surge=0.0)
        seconds = min(self.profile.lifetime, self.profile.wipe_interval or _LONGEST_SOAK, _LONGEST_SOAK)
        for _ in range(_SOAK_STRIDES):
            self._rain_and_run(seconds / _SOAK_STRIDES)
        self.conditions = now
        for _ in range(_SOAK_STEPS):
            self._rain_and_run(STEP)

    def clear(self) -> None:
        self.drops.keep(np.empty(0, np.intp))
        self.film = Film()
        self._sweep, self._since_wipe = None, 0.0

    def place(self, x: float, y: float, radius: float) -> None:
        position = self.glass.from_screen(np.array([complex(x * self.glass.aspect, y)]))
        radii = np.array([radius / self.glass.scale])
        self._steers_next = self._steers_next or not self.drops.count  # On dry glass, act on it at once.
        age = STEP - self._since_step  # So that it reads 0 in the picture, which runs behind.
        self.drops.add(
            position, at_once=True, radius=radii, left=drying.life_of(radii, self.profile), age=age
        )

    def splash(self, strength: float) -> None:
        if strength * self.profile.splash:
            splash.throw(self.drops, self.glass, strength * self.profile.splash, self._rng)

    def wipe(self) -> None:
        self._since_wipe = 0.0
        if self._sweep is None:
            self._sweep = Sweep(self.drops, self.film, self.glass, self.profile, self._rng)

    def set_outline(self, outline: Outline) -> None:
        if outline != self.glass.outline:
            self._carry_to(self.glass.moved(outline))

    def set_aspect(self, aspect: float) -> None:
        if aspect != self.glass.aspect:
            self._carry_to(self.glass.resized(aspect))

    def _carry_to(self, glass: Glass) -> None:
        old, self.glass = self.glass, glass
        if glass.home is not old.home:
            scales = glass.extent.real / old.extent.real, glass.extent.imag / old.extent.imag
            self.drops.rescale(old.corner, glass.corner, *scales)

    def _step(self) -> None:
        self._rain_and_run(STEP)
        self._since_wipe += STEP
        if self.profile.wipe_interval and self._since_wipe >= self.profile.wipe_interval - _ROUNDING:
            self.wipe()
        if self._sweep is not None:
            self._sweep.advance(self.drops, self.film, self.glass, self.profile, STEP)
            if self._sweep.finished:
                self._sweep = None

    def _rain_and_run(self, dt: float) -> None:
        """What changes slowly is worked out on every other step, half of it on each, to halve its cost."""
        drops, glass, film, profile = self.drops, self.glass, self.film, self.profile
        if not self._steers_next:
            film.advance(2 * dt, self.conditions.spray, profile.mist)
        if not self._steers_next or self._sweep is not None:
            drops.forget_ended()
        if drops.count:
            drops.begin_step()
            drying.fade(drops, profile, dt)
            if self._steers_next:
                forces.steer(drops, glass, film, profile, self.conditions, 2 * dt)
            forces.move(drops, dt)
            if not self._steers_next:
                self._leave_traces(2 * dt)
            drops.settle()
        self._rainfall.land(drops, glass, profile, self.conditions, dt)
        if drops.count and self._steers_next and profile.merging:
            merging.merge(drops, profile, 2 * dt)
        self._steers_next = not self._steers_next

    def _leave_traces(self, dt: float) -> None:
        drops, glass, film, profile = self.drops, self.glass, self.film, self.profile
        drying.shrink(drops, glass, profile, dt)
        runners = forces.runners(drops)
        if len(runners) and (profile.tracks or film.misty):
            film.cut_paths(drops, runners, glass, dt)
        if self._sweep is not None:
            return  # Nothing is shed behind a blade that is about to take its parent.
        if len(runners) and profile.beads:
            beads.shed(drops, runners, profile, self._rng, dt)
        splash.break_up(drops, profile, self._rng, dt)
