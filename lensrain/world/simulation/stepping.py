"""One step of the whole weather: rain falls, splashes fly, ripples spread and puddles fill."""

import math
from typing import NamedTuple

import numpy as np

from . import physics, puddles, splashes
from .boxes import FAR, REACH, UNBOXED, Boxes
from .cabins import Cabin
from .particles import Particles
from .physics import Reals
from .rainfall import FallingRain
from .terrain import Terrain

MAX_ADDED = 1000
MAX_IMPACTS = 20_000
LONGEST_UPDATE = 2.0  # seconds

_LONGEST_STEP = 1 / 48  # a splash lasts about ten of these
_WORK_BUDGET = 320_000  # drops times steps in one update
_LEAST_STEPS = 2
_ROOF_LAYERS_PER_STEP = 2.0  # this many layers of roofs cost as much as the rest of a step
_ADDED_LIFETIME = 60.0
_RIPPLE_SECONDS = 0.6  # at a time scale of 1
_CUT_SPEED_CHANGE = 40.0  # m/s from one update to the next
_FASTEST_CAMERA = 1000.0  # m/s; a longer jump is a cut, whatever follows it


class Weather(NamedTuple):
    rate: float
    density: float
    wind: Reals
    terrain: Terrain


class CameraVelocity:
    """From the camera's positions. A sudden change is a cut, unless the next update repeats it."""

    def __init__(self) -> None:
        self.velocity = np.zeros(3)
        self._eye: Reals | None = None
        self._measured = np.zeros(3)

    def follow(self, eye: Reals, dt: float) -> None:
        if self._eye is not None and dt and math.dist(eye, self._eye) <= _FASTEST_CAMERA * dt:
            measured = (eye - self._eye) / dt
            if math.dist(measured, self._measured) < _CUT_SPEED_CHANGE:
                self.velocity = measured
            self._measured = measured
        self._eye = eye


class Simulation:
    def __init__(self, seed: int | None, weather: Weather, eye: Reals) -> None:
        self._rng = np.random.default_rng(seed)
        self.rainfall = FallingRain(self._rng)
        self.flying = Particles()  # splashes, and drops that the game added
        self.impacts = Particles()
        self.wetness = 0.0
        self.cabins: list[Cabin] = []  # They hide water, and do not change how it moves.
        self.camera = CameraVelocity()
        self._set_conditions(weather, eye, eye)

    def update(self, dt: float, weather: Weather, eye: Reals, focus: Reals) -> None:
        self._set_conditions(weather, eye, focus)
        self.camera.follow(eye, dt)
        dt = min(dt, LONGEST_UPDATE)
        self.wetness = puddles.fill(self.wetness, weather.rate, dt)
        steps = max(math.ceil(dt / _LONGEST_STEP), 1)
        # The rain looks the same at any moment, so after a long frame only its last steps need be taken.
        layers = max(weather.terrain.layers(middle[::2], REACH[FAR]) for middle in (eye, focus))
        affordable = max(
            int(_WORK_BUDGET / ((len(self.rainfall.drops) + 1) * (1 + layers / _ROOF_LAYERS_PER_STEP))),
            _LEAST_STEPS,
        )
        for steps_left in range(steps, 0, -1):
            if steps_left > affordable:
                self._step_added(dt / steps, weather.wind)
            elif not self.still:
                self._step(dt / steps, weather.wind)

    @property
    def still(self) -> bool:
        """Whether nothing falls, flies or ripples."""
        return not (self.rainfall.drops or self.flying or self.impacts)

    def reseed(self, seed: int | None) -> None:
        """In place, since the falling rain shares the generator."""
        self._rng.bit_generator.state = np.random.default_rng(seed).bit_generator.state

    def clear(self) -> None:
        self.rainfall.clear()
        self.flying, self.impacts, self.wetness = Particles(), Particles(), 0.0

    def add_drop(self, position: Reals, velocity: Reals, radius: float) -> None:
        """At the cap, the oldest added drop is removed."""
        added = np.flatnonzero(self.flying.generation == 0)
        if len(added) >= MAX_ADDED:
            self.flying = self.flying[np.arange(len(self.flying)) != added[0]]
        self.flying += Particles.new(
            position[:, None], velocity[:, None], np.array([radius]), np.array([UNBOXED]), 0, _ADDED_LIFETIME
        )

    def unsheltered(self, drops: Particles) -> Particles:
        """Those of the rain's drops that are above every roof and hill."""
        return drops[drops.position[1] >= self.terrain.top(drops.xz)]

    def _set_conditions(self, weather: Weather, eye: Reals, focus: Reals) -> None:
        # Boxes calls the game's ground function, so one that fails does so before anything has changed.
        self.boxes = Boxes(eye, focus, weather.terrain)
        self.terrain = weather.terrain
        self.rainfall.set_rate(weather.rate, weather.density, self.boxes, weather.wind)

    def _step(self, dt: float, wind: Reals) -> None:
        impacts = self.rainfall.step(dt, wind, self.terrain, self.boxes)
        flying, landed = splashes.fly(self.flying, dt, wind, self.terrain, self.boxes)
        room = splashes.MAX_SPLASHES - int(np.count_nonzero(flying.generation))
        self.flying = flying + splashes.throw(impacts + landed, room, self._rng)
        # The rain's own fragments are too many and too small to be worth a ring each.
        self._keep_impacts(impacts + landed[(landed.box == UNBOXED) & (landed.generation <= 1)], dt)

    def _step_added(self, dt: float, wind: Reals) -> None:
        """Move only what the game added. The rain's splashes wait."""
        added = self.flying.box == UNBOXED
        if added.any():
            flying, _ = splashes.fly(self.flying[added], dt, wind, self.terrain, self.boxes)
            self.flying = self.flying[~added] + flying

    def _keep_impacts(self, new: Particles, dt: float) -> None:
        """Keep each impact for as long as its rings spread."""
        new.age[:] = 0
        new.lifetime[:] = _RIPPLE_SECONDS * physics.time_scale(new.radius)
        self.impacts.age[:] += dt
        spreading = self.impacts[self.impacts.age < self.impacts.lifetime]
        self.impacts = spreading + new.first(MAX_IMPACTS - len(spreading))
        self.boxes.wrap(self.impacts.position, self.impacts.box)
