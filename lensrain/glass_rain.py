"""GlassRain: checks what the game asks for, and ties the water on each pane to the renderer."""

import copy
import functools
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arguments import checks
from .arguments.checks import Quality
from .arguments.matrices import Matrix, read_camera, read_model
from .arguments.units import UnitWatch
from .gl.frame import bound_frame
from .gl.resources import Resources
from .glass import glazing, wiper
from .glass.arrays import FARTHEST
from .glass.pane import Pane
from .glass.pane_glass import PaneGlass, Vehicle
from .profiles import Profile
from .rain_base import FilePath, RainBase
from .render import light, pane_view, warm_up
from .render.light import Light
from .render.pane_view import PaneView
from .render.rain_pass import PANES_MINIMUM_GL, RainPass, Shot, WetGlass
from .render.source import check_source, texture_of
from .water.camera import TOP_SPEED, CameraMotion, Direction
from .water.drops import MAX_RADIUS
from .water.simulation import Water
from .water.splash import MAX_STRENGTH


class GlassSnapshot:
    """The water and the wipers at one moment. It has no public parts: give it to `GlassRain.restore`."""

    def __init__(self, state: tuple[list[Water], Profile, Matrix, bool, float]) -> None:
        self._state = copy.deepcopy(state)


class GlassRain(RainBase):
    """Rain on a vehicle's own glass. Each frame call `update`, draw the scene, then call `draw`.

    Points are in the vehicle's own space, and `metre` is the game's units in one metre. `top_speed` is what
    `speed` reads flat out, by default 80 m/s. `up` is the world's up, and the vehicle's when it is level.
    """

    _lamp_axes = "xyz"

    def __init__(
        self,
        panes: Iterable[Pane],
        profile: Profile | FilePath = "cockpit",
        *,
        forward: Direction = (0.0, 0.0, -1.0),
        metre: float = 1.0,
        intensity: float = 1.0,
        seed: int | None = None,
        top_speed: float | None = None,
        textures: FilePath | None = None,
        scene_size: tuple[int, int] = (128, 64),
        up: Direction = (0.0, 1.0, 0.0),
        wind: Direction = (0.0, 0.0, 0.0),
        quality: Quality = "high",
        sky: Any = None,
        lamps: Any = None,
    ) -> None:
        super().__init__(textures, scene_size, quality, sky, lamps)
        self._panes, self._profile = glazing.panes_of(panes), self._read_profile(profile)
        up, forward = checks.direction("up", up), checks.direction("forward", forward)
        if abs(np.dot(up, forward)) > 0.999:
            warnings.warn(
                "lensrain: forward lies along up: pass the way that the vehicle faces", stacklevel=2
            )
        vehicle = Vehicle(np.array(up), np.array(forward), checks.number("metre", metre, *checks.METRES))
        top_speed = checks.positive(
            "top_speed", TOP_SPEED * vehicle.metre if top_speed is None else top_speed
        )
        self._forward, self._metre, self._seed = forward, vehicle.metre, checks.seed(seed)
        seeds = np.random.SeedSequence(self._seed).spawn(len(self._panes))
        self._glasses = [PaneGlass(pane, vehicle) for pane in self._panes]
        tuned = glazing.tuned(self._profile, self._glasses)
        self._simulations = [
            Water(tuned, CameraMotion(top_speed, up, forward), own_seed, glass)
            for own_seed, glass in zip(seeds, self._glasses, strict=True)
        ]
        self.intensity, self.wind = intensity, wind
        self._model, self._transposed = np.eye(4), False
        self._units = UnitWatch()
        for pane, water in zip(self._panes, self._waters, strict=True):
            water.update(0.0, None, self._model)
            wiper.attach(pane.wipers, water)
        build = functools.partial(RainPass, panes=self._glasses)
        self._gl: Resources[RainPass] = Resources("GlassRain", build, PANES_MINIMUM_GL)

    @property
    def _waters(self) -> list[Water]:
        return self._simulations

    @property
    def panes(self) -> tuple[Pane, ...]:
        return self._panes

    @property
    def profile(self) -> Profile:
        """Takes a stock name, a TOML path or a Profile. A change keeps the water."""
        return self._profile

    @profile.setter
    def profile(self, value: Profile | FilePath) -> None:
        profile = self._read_profile(value)
        if profile != self._profile:
            self._profile, tuned = profile, glazing.tuned(profile, self._glasses)
            for water in self._waters:
                water.profile = tuned

    @property
    def seed(self) -> int | None:
        return self._seed

    @property
    def up(self) -> Direction:
        """The world's up, at length 1. Like `forward` and `metre` it shaped the panes, and cannot change."""
        return self._waters[0].camera.up

    @property
    def forward(self) -> Direction:
        return self._forward

    @property
    def metre(self) -> float:
        return self._metre

    @property
    def drops(self) -> NDArray[np.void]:
        """The drops in the vehicle's space: `id`, `pane`, `position`, `radius`, `opacity` and `age`."""
        return glazing.table(self._waters, self._glasses)

    def update(
        self,
        dt: float,
        *,
        model: Any = None,
        speed: float | None = None,
        spray: float = 0.0,
        sheltered: bool = False,
    ) -> None:
        """Advance by `dt` seconds, of which at most 2 are simulated. 0 is a pause. None keeps the last value.

        `model` is the vehicle's matrix, from which its motion follows. `speed` alone is along `forward`; with
        a moving `model`, it says how fast and the model which way.
        """
        dt = checks.number("dt", dt, 0)
        speed = None if speed is None else checks.number("speed", speed)
        spray, sheltered = checks.number("spray", spray, 0, 1), checks.flag("sheltered", sheltered)
        pose = None if model is None else read_model(model, self._transposed)
        self._units.check(dt)

        self._ease_shelter(dt, sheltered)
        self._model, self._transposed = pose or (self._model, self._transposed)
        from_world = None if pose is None else glazing.from_world(self._model)
        for pane, water in zip(self._panes, self._waters, strict=True):
            water.conditions.spray, water.conditions.sheltered = spray, sheltered
            wiper.apply_phases(pane.wipers, water)
            water.update(dt, speed, from_world)
            wiper.publish_phases(pane.wipers, water)

    def draw(self, view: Any, projection: Any, *, source: Any = None) -> None:
        """Draw the water into the bound framebuffer's viewport. It tests depth, and writes none.

        It refracts what is there, or `source`: a RenderTarget, a GL texture name or a moderngl texture.
        """
        self._gl.check_open()
        check_source(source)
        pose, lens = read_camera(view, projection)
        wet = [(nth, water) for nth, water in enumerate(self._waters) if not water.dry]
        if self._gl.built and not wet:
            return
        rain_pass = self._gl.get()
        lens, reversed_depth = pane_view.as_drawn(rain_pass.context, lens)
        views = {nth: PaneView.of(self._glasses[nth], pose @ self._model, lens) for nth, _ in wet}
        wet.sort(key=lambda pane: views[pane[0]].distance, reverse=True)
        seen = [WetGlass(water, nth, views[nth]) for nth, water in wet if views[nth].in_sight]
        if seen and (frame := bound_frame(rain_pass.context)):
            options = self._render_options(self._profile)
            rain_pass.draw(
                seen, Shot(frame, texture_of(source), options, self._light(pose, lens), reversed_depth)
            )

    def prepare(self, *profiles: Profile | FilePath, source: Any = None) -> None:
        """For a loading screen: build all that the stock cameras, this profile and `profiles` can need.

        Call it with the framebuffer bound, and the `source`, that `draw` will have. The picture is unchanged.
        """
        check_source(source)
        rain_pass, identity = self._gl.get(), np.eye(4)
        cameras = self._cameras_to_prepare(*profiles, self._profile)
        if frame := warm_up.frame_for(rain_pass.context):
            view = PaneView.of(self._glasses[0], identity, identity)
            for profile in cameras:
                water = warm_up.wet_glass(profile, self._glasses[0])
                shot = Shot(
                    frame, texture_of(source), self._render_options(profile), self._light(identity, identity)
                )
                rain_pass.prepare(WetGlass(water, 0, view), shot)
        for water in self._waters:
            water.wipers.fit(water.glass)

    def add_drop(self, position: Any, radius: float) -> None:
        """One drop, at once at its full size, on the glass that is nearest to `position`."""
        point = checks.array("position", position, (3,), "an (x, y, z) point").clip(-FARTHEST, FARTHEST)
        unit = self._glasses[0].unit
        radius = checks.positive("radius", radius, MAX_RADIUS * unit)
        nth, place = glazing.nearest(self._glasses, point)
        self._waters[nth].add_drop(place, radius / unit)

    def splash(self, strength: float = 1.0) -> None:
        """Throw a film of water from ahead, over the glass that faces it. `strength` runs from 0 to 4."""
        strength = checks.number("strength", strength, 0, MAX_STRENGTH)
        for water, glass in zip(self._waters, self._glasses, strict=True):
            water.splash(min(strength * glazing.splash_share(glass), MAX_STRENGTH))

    def wipe(self) -> None:
        """Send each wiper out and back, unless it is under way."""
        for pane, water in zip(self._panes, self._waters, strict=True):
            wiper.wipe(pane.wipers, water)

    def clear(self) -> None:
        """Dry the glass at once."""
        for water in self._waters:
            water.clear()

    def soak(self) -> None:
        """Make the glass as wet as it would become, unwiped, in the weather of the last `update`."""
        for water in self._waters:
            water.soak()

    def snapshot(self) -> GlassSnapshot:
        """The water, wipers, profile and weather as they are now, in memory."""
        snapshot = GlassSnapshot(
            (self._simulations, self._profile, self._model, self._transposed, self._shelter)
        )
        for pane, water in zip(self._panes, snapshot._state[0], strict=True):
            wiper.apply_phases(pane.wipers, water)
        return snapshot

    def restore(self, snapshot: GlassSnapshot) -> None:
        """Go back to a snapshot of the same panes. The same calls then give the same rain."""
        if not isinstance(snapshot, GlassSnapshot):
            raise TypeError(f"snapshot must be what GlassRain.snapshot() returned, not {snapshot!r:.60}")
        if not glazing.same(snapshot._state[0], self._waters):
            raise ValueError("snapshot is of other panes: restore it to the GlassRain that it was taken from")
        state = copy.deepcopy(snapshot._state)
        self._simulations, self._profile, self._model, self._transposed, self._shelter = state
        for pane, water in zip(self._panes, self._waters, strict=True):
            wiper.publish_phases(pane.wipers, water)

    def _light(self, view: Matrix, projection: Matrix) -> Light:
        lamps = self._lamps
        if lamps is not None:
            lamps = light.lamps_on_screen(lamps, view, projection, self._metre)
        return Light(self._sky, lamps, light.up_in_frame(self.up, view, projection), self._shelter)
