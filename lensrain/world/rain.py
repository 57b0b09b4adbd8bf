"""WorldRain: checks what the game asks for, converts its axes and units, and ties simulation to drawing."""

import dataclasses
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyglm import glm

from .. import snapshots
from ..arguments import checks
from ..gl.resources import Owner, Resources
from ..snapshots import Snapshot
from . import options
from .axes import FARTHEST, Axes
from .options import Ground, Option, between
from .render.camera import Camera
from .render.cubemap import overcast
from .render.style import QUALITY_LEVELS, Lighting, Style
from .render.world_pass import MINIMUM_GL, WorldPass
from .simulation import cabins as cabin_boxes
from .simulation import puddles as puddle_physics
from .simulation.particles import Particles
from .simulation.physics import Reals
from .simulation.stepping import Simulation, Weather
from .simulation.terrain import Terrain

Vector = ArrayLike | glm.vec3 | glm.dvec3

_EYE = (0.0, 1.7, 0.0)  # from the game's origin, in the simulation's axes
_ADDED_RADII = (0.0001, 0.01)  # metres
_DROP_FIELDS = [("position", np.float64, 3), ("velocity", np.float64, 3), ("radius", np.float64)]
_SPLASH_FIELDS = [*_DROP_FIELDS, ("generation", np.int32), ("life", np.float64)]


class WorldRain(Owner):
    """Rain that falls through the game's 3D scene, splashes and pools.

    Positions, velocities and lengths, in and out, are in the game's own axes and units. Every argument is
    also an attribute, which takes effect by the next `update`:

    rate      mm/h: 2 is light rain, 25 heavy, 100 a cloudburst
    wind      the air's velocity
    ground    its height along `up`, or a function from arrays of the other two coordinates to their heights
    roofs     convex quadrilaterals that keep what is under them dry, each as four (x, y, z) corners in order
    cabins    (model, low corner, high corner) for each box that moves with a vehicle, and has no rain inside
    density   scales the number of drops that are simulated, and so the cost
    puddles   whether puddles and ripples are drawn
    cubemap   six square pictures (+x, -x, +y, -y, +z, -z) for the water to mirror; None is an overcast sky
    lamps     (x, y, z, red, green, blue) for each light that the rain should glow in
    shape     "teardrop", or "flattened" as real drops are
    exposure  the seconds that the shutter is open, which sets the length of the streaks
    magnify   how many times their true size drops are drawn
    quality   "low", "medium" or "high": how much is drawn. It does not change the simulation
    up        the direction that rain falls from
    metre     the game's units in one metre
    """

    rate = Option(between(0, math.inf))
    wind = Option(options.velocity, spatial=True)
    ground = Option(options.ground, spatial=True)
    roofs = Option(options.roofs, spatial=True)
    cabins = Option(options.cabins)
    density = Option(between(0, 100))
    puddles = Option(checks.flag)
    cubemap = Option(options.faces)
    lamps = Option(options.lamps, spatial=True)
    shape = Option(options.shape)
    exposure = Option(between(0, 1))
    magnify = Option(between(0.1, 100))
    quality = Option(lambda _, value: checks.quality(value))

    def __init__(
        self,
        rate: float = 25.0,
        *,
        seed: int | None = None,
        wind: Vector = (0.0, 0.0, 0.0),
        ground: Ground = 0.0,
        roofs: ArrayLike = (),
        cabins: Iterable[Any] = (),
        density: float = 1.0,
        puddles: bool = True,
        cubemap: Iterable[object] | None = None,
        lamps: ArrayLike = (),
        shape: str = "teardrop",
        exposure: float = 1 / 40,
        magnify: float = 2.0,
        quality: str = "high",
        up: Vector = (0.0, 1.0, 0.0),
        metre: float = 1.0,
    ) -> None:
        self._axes = options.axes(up, metre)
        self._options: dict[str, Any] = {"seed": checks.seed(seed)}
        self.rate, self.wind, self.ground, self.roofs, self.density = rate, wind, ground, roofs, density
        self.puddles, self.cubemap, self.lamps, self.cabins = puddles, cubemap, lamps, cabins
        self.shape, self.exposure, self.magnify, self.quality = shape, exposure, magnify, quality
        self._last_terrain: tuple[Terrain, tuple[Ground, Reals, Axes]] | None = None
        self._world = Simulation(self.seed, self._weather(), np.array(_EYE))
        self._gl: Resources[WorldPass] = Resources("WorldRain", WorldPass, MINIMUM_GL)

    @property
    def seed(self) -> int | None:
        """Assigning one changes the rain from then on, and keeps the water."""
        seed: int | None = self._options["seed"]
        return seed

    @seed.setter
    def seed(self, value: int | None) -> None:
        self._options["seed"] = checks.seed(value)
        self._world.reseed(self.seed)

    @property
    def up(self) -> tuple[float, float, float]:
        """Assigning it, or `metre`, keeps the other options' numbers, which then mean the new axes."""
        return self._axes.up

    @up.setter
    def up(self, value: Vector) -> None:
        self._change_axes(options.axes(value, self.metre, self._axes.origin))

    @property
    def metre(self) -> float:
        return self._axes.metre

    @metre.setter
    def metre(self, value: float) -> None:
        self._change_axes(options.axes(self.up, value, self._axes.origin))

    def update(self, dt: float, *, eye: Vector | None = None, focus: Vector | None = None) -> None:
        """Advance by `dt` seconds, two at the most. A `dt` of 0 is a pause.

        `eye` is the camera's position, by default 1.7 m above the origin. A zoomed-in camera should give the
        point that it films as `focus`, to have the far rain fall there.
        """
        dt = checks.number("dt", dt, 0)
        camera = self._axes.origin + _EYE if eye is None else self._point("eye", eye)
        filmed = camera if focus is None else self._point("focus", focus)
        self._world.update(dt, self._weather(), camera, filmed)

    def draw(self, view: object, projection: object) -> None:
        """Draw into the bound framebuffer's viewport, behind whatever its depth buffer holds."""
        self._gl.check_open()
        camera = Camera.read(view, projection, self._axes)
        camera = dataclasses.replace(camera, eye=camera.eye + self._axes.origin)
        self._world.cabins = options.placed_cabins(self.cabins, self._axes)
        style = Style(self.shape, self.exposure, self.magnify, self.puddles, QUALITY_LEVELS[self.quality])
        self._gl.get().draw(self._world, camera, style, self._lighting())

    def shift(self, offset: Vector) -> None:
        """The game has added `offset` to every position, as a floating origin does. Nothing is seen to move.

        It moves `roofs`, `lamps`, `cabins` and a level `ground` too. A ground function must follow by itself.
        """
        step = options.point("offset", offset, self._axes)
        origin = self._axes.origin - self._axes.to_simulation(step)
        if np.abs(origin).max() > FARTHEST:
            raise ValueError(f"offset must keep the sum of all shifts within {FARTHEST:g} m on each axis")
        try:
            self._options |= options.shifted(self._options, step, self._axes)
        except ValueError as error:
            raise ValueError(f"offset goes too far: {error}") from None
        self._axes = Axes(self.up, self.metre, origin)
        self._world.terrain = self._terrain()

    def prepare(self) -> None:
        """Compile and build now whatever a later frame could need. It changes no pixel and no GL state.

        Call it as you would `draw`: drivers compile for the framebuffer and depth test that they find.
        """
        self._gl.get().prepare(self._lighting())
        puddle_physics.precompute_outlines()

    @property
    def drops(self) -> NDArray[np.void]:
        """The falling drops, read-only: `position`, `velocity` and true `radius`."""
        world = self._world
        added = world.flying[world.flying.generation == 0]
        return self._records(world.unsheltered(world.rainfall.drops) + added, _DROP_FIELDS)

    @property
    def splashes(self) -> NDArray[np.void]:
        """The splash particles: as `drops`, with `generation` from 1, and `life` decaying from 1 to 0."""
        flying = self._world.flying
        return self._records(flying[flying.generation > 0], _SPLASH_FIELDS)

    @property
    def wetness(self) -> float:
        """How full the puddles are, from 0 to 1. It starts at 0, follows the rain, and can be set."""
        return self._world.wetness

    @wetness.setter
    def wetness(self, value: float) -> None:
        self._world.wetness = checks.number("wetness", value, 0, 1)

    def soak(self) -> None:
        """Fill the puddles as far as this rain would in the end."""
        self.wetness = puddle_physics.settled_wetness(self.rate)

    def clear(self) -> None:
        """Take away every drop, splash, ripple and puddle. The next `update` brings new rain at `rate`."""
        self._world.clear()

    def snapshot(self) -> Snapshot:
        """All of the water and the options as they are now, in memory."""
        return Snapshot("WorldRain", self._world, (dict(self._options), self._axes))

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot. The same calls then give the same rain. `quality` stays as it is."""
        values, axes = snapshots.label_of(snapshot, "WorldRain")
        self._world = snapshots.state_of(snapshot)
        self._options, self._axes = values | {"quality": self.quality}, axes

    def water_depth(self, x: float, z: float) -> float:
        """The depth of the puddle at this place, or 0. Where z is up, give x and y."""
        place = np.array([[options.coordinate("x", x, self._axes)], [options.coordinate("z", z, self._axes)]])
        depth = puddle_physics.depth(self._axes.xz_to_simulation(place), self.wetness, self._world.terrain)
        return float(depth[0]) * self.metre

    def add_drop(self, position: Vector, radius: float, velocity: Vector = (0.0, 0.0, 0.0)) -> None:
        """Release one drop, such as a drip from a roof. It falls and splashes like the rest."""
        start = self._point("position", position)
        motion = self._axes.to_simulation(options.velocity("velocity", velocity, self._axes))
        size = checks.number("radius", radius, *(limit * self.metre for limit in _ADDED_RADII))
        buried = self._terrain().ground_height(start[::2, None])[0] - start[1]
        if buried > 0:
            raise ValueError(f"position must be above the ground, and is {buried * self.metre:g} below it")
        self._world.add_drop(start, motion, size / self.metre)

    def _change_axes(self, axes: Axes) -> None:
        """Refused if an option makes no sense in them, as a roof that would stand on its edge."""
        options.velocity("wind", self.wind, axes)
        options.ground("ground", self.ground, axes)
        options.roofs("roofs", self.roofs, axes)
        options.lamps("lamps", self.lamps, axes)
        self._axes = axes

    def _point(self, name: str, value: Vector) -> Reals:
        return self._axes.points_to_simulation(options.point(name, value, self._axes))

    def _terrain(self) -> Terrain:
        parts, last = (self.ground, self.roofs, self._axes), self._last_terrain
        if last is None or any(now is not then for now, then in zip(parts, last[1], strict=True)):
            self._last_terrain = last = options.terrain(*parts), parts
        return last[0]

    def _weather(self) -> Weather:
        return Weather(self.rate, self.density, self._axes.to_simulation(self.wind), self._terrain())

    def _lighting(self) -> Lighting:
        # The game's cubemap is in the game's axes, and the default one in the simulation's.
        sky = (overcast(), np.eye(3)) if self.cubemap is None else (self.cubemap, self._axes.rotation.T)
        positions, colours = np.vsplit(self.lamps.T, 2)
        return Lighting(*sky, self._axes.points_to_simulation(positions), colours)

    def _records(self, particles: Particles, fields: list[Any]) -> NDArray[np.void]:
        boxes = options.placed_cabins(self.cabins, self._axes)
        particles = particles[cabin_boxes.outside(boxes, particles.position, particles.radius)]
        records = np.empty(len(particles), fields)
        records["position"] = self._axes.points_to_game(particles.position).T
        records["velocity"] = self._axes.to_game(particles.velocity).T
        records["radius"] = particles.radius * self.metre
        for name, *_ in fields[len(_DROP_FIELDS) :]:
            records[name] = getattr(particles, name)
        return options.read_only(records)
