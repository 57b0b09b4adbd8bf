"""GlassRain: checks what the game asks for, and ties the water on a vehicle's glass to the renderer."""

import functools
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import snapshots
from .arguments import checks
from .arguments.checks import Quality
from .arguments.matrices import Matrix, read_camera, read_model, read_models
from .arguments.units import UnitWatch
from .gl.frame import bound_frame
from .gl.resources import Resources
from .glass import glazing, wiper
from .glass.arrays import FARTHEST
from .glass.pane import Pane
from .glass.placement import Placement, mesh_up
from .glass.sheet import Sheet
from .glass.vehicle import Vehicle
from .profiles import Profile
from .rain_base import FilePath, RainBase
from .render import light
from .render.light import Light
from .render.opengl import warm_up
from .render.opengl.plan import CrowdMemory
from .render.opengl.rain_pass import PANES_MINIMUM_GL, RainPass, WetGlass
from .render.opengl.shot import Shot
from .render.opengl.source import check_source, texture_of
from .render.panes import pane_sizes, pane_view
from .render.panes.pane_view import PaneViewer
from .snapshots import Snapshot
from .water.arrays import each_pane
from .water.camera import TOP_SPEED, CameraMotion, Direction
from .water.coating.splash import MAX_STRENGTH
from .water.droplets.drops import MAX_RADIUS
from .water.simulation import Water

DEFAULT_FORWARD = (0.0, 0.0, -1.0)


class GlassRain(RainBase):
    """Rain on a vehicle's own glass. Each frame call `update`, draw the scene, then call `draw`.

    Points and `forward` are in the mesh's own space, and `metre` is its units in one metre. `top_speed` is
    what `speed` reads flat out, by default 80 m/s in the world's units. `up` is the world's up.
    """

    _lamp_axes = "xyz"

    def __init__(
        self,
        panes: Iterable[Pane],
        profile: Profile | FilePath = "cockpit",
        *,
        forward: Direction = DEFAULT_FORWARD,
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
        if forward == DEFAULT_FORWARD and mesh_up(up, forward) != up:
            warnings.warn(
                "lensrain: forward lies along up: pass the way that the vehicle faces", stacklevel=2
            )
        metre = checks.number("metre", metre, *checks.METRES)
        top_speed = None if top_speed is None else checks.positive("top_speed", top_speed)
        self._up, self._forward, self._metre, self._seed = up, forward, metre, checks.seed(seed)
        self._sheet = Sheet(self._panes, Vehicle(np.array(mesh_up(up, forward)), np.array(forward), metre))
        self._placement = Placement(up, metre, top_speed)
        camera = CameraMotion(top_speed or TOP_SPEED * metre, up, forward)
        self._simulation = Water(glazing.tuned(self._profile, self._sheet), camera, self._seed, self._sheet)
        arms = list(glazing.arms(self._panes, self._sheet))
        self._simulation.wipers.mount(arms)
        self._layout = self._sheet.fingerprint, [place for _, place in arms]  # What a snapshot must match.
        self.intensity, self.wind, self.exposure = intensity, wind, [1.0] * len(self._panes)
        self._simulation.update(0.0, None, self._placement.from_world)
        self._units = UnitWatch()
        self._viewer = PaneViewer(self._sheet)
        build = functools.partial(RainPass, sheet=self._sheet)
        self._gl: Resources[RainPass] = Resources("GlassRain", build, PANES_MINIMUM_GL)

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
            self._profile, self._simulation.profile = profile, glazing.tuned(profile, self._sheet)

    @property
    def exposure(self) -> tuple[float, ...]:
        """For each pane, 0 to 1: the share of the rain, spray and splashes that reaches it."""
        return tuple(each_pane(self._simulation.conditions.exposure))

    @exposure.setter
    def exposure(self, value: Any) -> None:
        count = len(self._panes)
        shares = checks.array("exposure", value, (count,), f"a list of {count}, with a number for each pane")
        for nth, share in enumerate(shares.tolist()):
            checks.number(f"exposure[{nth}]", share, 0, 1)
        self._simulation.conditions.exposure = shares

    @property
    def seed(self) -> int | None:
        return self._seed

    @property
    def up(self) -> Direction:
        """The world's up, at length 1. Like `forward` and `metre` it shaped the panes, and cannot change."""
        return self._up

    @property
    def forward(self) -> Direction:
        return self._forward

    @property
    def metre(self) -> float:
        return self._metre

    @property
    def drops(self) -> NDArray[np.void]:
        """The drops in the vehicle's space: `id`, `pane`, `position`, `radius`, `opacity` and `age`."""
        return glazing.table(self._simulation, self._sheet)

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
        pose = None if model is None else read_model(model, self._placement.transposed)
        self._units.check(dt)

        self._ease_shelter(dt, sheltered)
        water, placement = self._simulation, self._placement
        if pose:
            placement.move(*pose, dt)
            placement.tell(water.camera)
        water.conditions.spray, water.conditions.sheltered = spray, sheltered
        water.update(dt, speed, placement.from_world if pose else None)

    def draw(self, view: Any, projection: Any, *, source: Any = None, models: Any = None) -> None:
        """Draw the water into the bound framebuffer's viewport. It tests depth, and writes none.

        It refracts what is there, or `source`: a RenderTarget, a GL texture name or a moderngl texture.
        With `models`, the same water is drawn at each of those matrices, in place of the one from `update`.
        """
        self._gl.check_open()
        check_source(source)
        pose, lens = read_camera(view, projection)
        water, placement = self._simulation, self._placement
        vehicles = placement.model[None] if models is None else read_models(models, placement.transposed)
        if self._gl.built and water.dry:
            return
        rain_pass = self._gl.get()
        if water.dry or not (frame := bound_frame(rain_pass.context)):
            return
        lens, reversed_depth = pane_view.as_drawn(rain_pass.context, lens)
        if views := self._viewer.views(pose @ vehicles, lens, pane_sizes.least_scale(water, frame.rect[3])):
            options = self._render_options(self._profile)
            shot = Shot(frame, texture_of(source), options, self._light(pose, lens), reversed_depth)
            rain_pass.draw(WetGlass(water, CrowdMemory(), views), shot)

    def prepare(self, *profiles: Profile | FilePath, source: Any = None) -> None:
        """For a loading screen: build all that the stock cameras, this profile and `profiles` can need.

        Call it with the framebuffer bound, and the `source`, that `draw` will have. The picture is unchanged.
        """
        check_source(source)
        rain_pass, identity = self._gl.get(), np.eye(4)
        cameras = self._cameras_to_prepare(*profiles, self._profile)
        if frame := warm_up.frame_for(rain_pass.context):
            lit = self._light(identity, identity)
            for profile in cameras:
                water = warm_up.wet_glass(glazing.tuned(profile, self._sheet), self._sheet)
                shot = Shot(frame, texture_of(source), self._render_options(profile), lit)
                rain_pass.prepare(WetGlass(water, CrowdMemory(), pane_view.views_to_prepare()), shot)
        for mounted in self._simulation.wipers.mounted:
            mounted.swept(self._sheet)

    def add_drop(self, position: Any, radius: float) -> None:
        """One drop, at once at its full size, on the glass that is nearest to `position`."""
        point = checks.array("position", position, (3,), "an (x, y, z) point").clip(-FARTHEST, FARTHEST)
        unit = self._sheet.unit
        radius = checks.positive("radius", radius, MAX_RADIUS * unit)
        self._simulation.add_drop(glazing.nearest(self._sheet, point), radius / unit)

    def splash(self, strength: float = 1.0) -> None:
        """Throw a film of water from ahead, over the glass that faces it. `strength` runs from 0 to 4."""
        strength = checks.number("strength", strength, 0, MAX_STRENGTH)
        shares = np.multiply(glazing.splash_shares(self._sheet), self.exposure)
        self._simulation.splash(np.minimum(strength * shares, MAX_STRENGTH).tolist())

    def wipe(self) -> None:
        """Send each wiper out and back, unless it is under way."""
        self._simulation.wipe()

    def clear(self) -> None:
        """Dry the glass at once."""
        self._simulation.clear()

    def soak(self) -> None:
        """Make the glass as wet as it would become, unwiped, in the weather of the last `update`."""
        self._simulation.soak()

    def snapshot(self) -> Snapshot:
        """The water, wipers, profile and weather as they are now, in memory."""
        state = self._simulation, self._profile, self._placement, self._shelter
        return Snapshot("GlassRain", state, self._layout)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot of the same panes. The same calls then give the same rain."""
        if snapshots.label_of(snapshot, "GlassRain") != self._layout:
            raise ValueError("snapshot is of other panes: restore it to the GlassRain that it was taken from")
        state = snapshots.state_of(snapshot, self._sheet)
        self._simulation, self._profile, self._placement, self._shelter = state
        wiper.rewind([arm for pane in self._panes for arm in pane.wipers], self._simulation)

    def _set_top_speed(self, top_speed: float) -> None:
        super()._set_top_speed(top_speed)
        self._placement.top_speed = top_speed

    def _light(self, view: Matrix, projection: Matrix) -> Light:
        lamps = self._lamps
        if lamps is not None:
            lamps = light.lamps_on_screen(lamps, view, projection, self._placement.world_metre)
        up = light.up_in_frame(self._simulation.camera.up, view, projection)
        return Light(self._sky, lamps, up, self._shelter)
