"""WorldRain: ties the weather's simulation to its renderer."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyglm import glm

from .. import checks
from ..gl.resources import Owner, Resources
from . import cubemap as cubemaps
from . import puddles as pooling
from . import settings
from .batches import Look
from .camera import FARTHEST, Camera
from .particles import Particles
from .renderer import MINIMUM_GL, Light, Renderer
from .settings import Setting, between
from .simulation import Simulation, Weather
from .terrain import Ground, Terrain

Vector = ArrayLike | glm.vec3 | glm.dvec3

_EYE = (0.0, 1.7, 0.0)
_ADDED_RADII = (0.0001, 0.01)
_DROP_FIELDS = [("position", np.float64, 3), ("velocity", np.float64, 3), ("radius", np.float64)]
_SPLASH_FIELDS = [*_DROP_FIELDS, ("generation", np.int32), ("life", np.float64)]


class WorldRain(Owner):
    """Rain that falls through the game's 3D scene, splashes and pools. Metres and seconds; y is up.

    Every argument but `seed` is also an attribute, which takes effect by the next `update`:

    rate      mm/h: 2 is light rain, 25 heavy, 100 a cloudburst
    wind      m/s
    ground    its height, or a function from arrays of x and z to their heights
    roofs     convex quadrilaterals that keep what is under them dry, each as four (x, y, z) corners in order
    density   scales the number of drops that are simulated, and so the cost
    puddles   whether puddles and ripples are drawn
    cubemap   six square pictures (+x, -x, +y, -y, +z, -z) for the water to mirror; None is an overcast sky
    lamps     (x, y, z, red, green, blue) for each light that the rain should glow in
    shape     "teardrop", or "flattened" as real drops are
    exposure  the seconds that the shutter is open, which sets the length of the streaks
    magnify   how many times their true size drops are drawn
    """

    rate = Setting(between(0, math.inf))
    wind = Setting(settings.velocity)
    ground = Setting(settings.ground)
    roofs = Setting(settings.roofs)
    density = Setting(between(0, 100))
    puddles = Setting(checks.flag)
    cubemap = Setting(settings.faces)
    lamps = Setting(settings.lamps)
    shape = Setting(settings.shape)
    exposure = Setting(between(0, 1))
    magnify = Setting(between(0.1, 100))

    def __init__(
        self,
        rate: float = 25.0,
        *,
        seed: int | None = None,
        wind: Vector = (0.0, 0.0, 0.0),
        ground: Ground = 0.0,
        roofs: ArrayLike = (),
        density: float = 1.0,
        puddles: bool = True,
        cubemap: Iterable[object] | None = None,
        lamps: ArrayLike = (),
        shape: str = "teardrop",
        exposure: float = 1 / 40,
        magnify: float = 2.0,
    ) -> None:
        self.rate, self.wind, self.ground, self.roofs, self.density = rate, wind, ground, roofs, density
        self.puddles, self.cubemap, self.lamps = puddles, cubemap, lamps
        self.shape, self.exposure, self.magnify = shape, exposure, magnify
        self._terrain = Terrain(self.ground, self.roofs)
        self._world = Simulation(checks.seed(seed), self._weather(), np.array(_EYE))
        self._gl: Resources[Renderer] = Resources("WorldRain", Renderer, MINIMUM_GL)

    def update(self, dt: float, *, eye: Vector = _EYE, focus: Vector | None = None) -> None:
        """Advance by `dt` seconds, two at the most, with the camera at `eye`. A `dt` of 0 is a pause.

        A zoomed-in camera should give the point that it films as `focus`, to have the far rain fall there.
        """
        dt, place = checks.number("dt", dt, 0), settings.point("eye", eye)
        filmed = place if focus is None else settings.point("focus", focus)
        self._world.update(dt, self._weather(), place, filmed)

    def draw(self, view: object, projection: object) -> None:
        """Draw into the bound framebuffer's viewport, behind whatever its depth buffer holds."""
        self._gl.check_open()
        camera = Camera.read(view, projection)
        light = Light(cubemaps.overcast() if self.cubemap is None else self.cubemap, self.lamps)
        look = Look(self.shape, self.exposure, self.magnify)
        self._gl.get().draw(self._world, camera, look, light, self.puddles)

    @property
    def drops(self) -> NDArray[np.void]:
        """The falling drops, read-only: `position`, `velocity` and true `radius`."""
        world = self._world
        added = world.flying[world.flying.generation == 0]
        return _records(world.in_the_open(world.rainfall.drops) + added, _DROP_FIELDS)

    @property
    def splashes(self) -> NDArray[np.void]:
        """The splash particles: as `drops`, with `generation` from 1, and `life` decaying from 1 to 0."""
        flying = self._world.flying
        return _records(flying[flying.generation > 0], _SPLASH_FIELDS)

    @property
    def wetness(self) -> float:
        """How full the puddles are, from 0 to 1. It starts at 0, follows the rain, and can be set."""
        return self._world.wetness

    @wetness.setter
    def wetness(self, value: float) -> None:
        self._world.wetness = checks.number("wetness", value, 0, 1)

    def soak(self) -> None:
        """Fill the puddles as far as this rain would in the end."""
        self.wetness = pooling.settled_wetness(self.rate)

    def water_depth(self, x: float, z: float) -> float:
        """The depth in metres of the puddle at this place, or 0."""
        plan = [[checks.number(name, value, -FARTHEST, FARTHEST)] for name, value in (("x", x), ("z", z))]
        return float(pooling.depth(np.array(plan), self.wetness, self._world.terrain)[0])

    def add_drop(self, position: Vector, radius: float, velocity: Vector = (0.0, 0.0, 0.0)) -> None:
        """Release one drop, such as a drip from a roof. It falls and splashes like the rest."""
        place, motion = settings.point("position", position), settings.velocity("velocity", velocity)
        size = checks.number("radius", radius, *_ADDED_RADII)
        if place[1] < self._weather().terrain.ground_height(place[::2, None])[0]:
            raise ValueError(f"position must be above the ground, and y = {place[1]:g} is below it")
        self._world.add_drop(place, motion, size)

    def _weather(self) -> Weather:
        if self._terrain.roofs is not self.roofs or self._terrain.ground is not self.ground:
            self._terrain = Terrain(self.ground, self.roofs)
        return Weather(self.rate, self.density, self.wind, self._terrain)


def _records(particles: Particles, fields: list[Any]) -> NDArray[np.void]:
    records = np.empty(len(particles), fields)
    for name, *_ in fields:
        records[name] = getattr(particles, name).T
    return settings.read_only(records)
