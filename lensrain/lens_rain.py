"""LensRain: checks what the game asks for, and ties the water to a renderer."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import snapshots
from .arguments import checks
from .arguments.checks import Quality
from .arguments.matrices import read_view
from .arguments.units import UnitWatch
from .gl.frame import bound_frame
from .gl.resources import Resources
from .glass import wiper
from .glass.wiper import Wiper
from .profiles import Outline, Profile, outline
from .rain_base import FilePath, RainBase, Stages
from .render import srgb
from .render.light import Light
from .render.opengl import warm_up
from .render.opengl.plan import CrowdMemory
from .render.opengl.rain_pass import RainPass, WetGlass
from .render.opengl.shot import Shot
from .render.opengl.source import check_source, texture_of
from .snapshots import Snapshot
from .water import appearance
from .water.camera import TOP_SPEED, CameraMotion, Direction
from .water.coating.splash import MAX_STRENGTH
from .water.droplets.drops import MAX_RADIUS
from .water.geometry.glass import unmoved
from .water.simulation import Water

if TYPE_CHECKING:
    import pygame

DROP_REACH = (-0.5, 1.5)  # A drop may hang over the frame's edge.
FOV_RANGE = (0.001, 179.999)


class LensRain(RainBase):
    """Rain on one camera. Each frame call `update`, draw the scene, call `draw`, then draw the HUD.

    Screen positions run 0 to 1 from the top left, and sizes are shares of the frame's height. `top_speed` is
    what `speed` reads flat out and `up` is the world's up, both in the game's own terms.
    """

    _lamp_axes = "xy"

    def __init__(
        self,
        profile: Profile | FilePath = "third_person",
        *,
        intensity: float = 1.0,
        seed: int | None = None,
        top_speed: float = TOP_SPEED,
        textures: FilePath | None = None,
        scene_size: tuple[int, int] = (128, 64),
        up: Direction = (0.0, 1.0, 0.0),
        wind: Direction = (0.0, 0.0, 0.0),
        quality: Quality = "high",
        sky: Any = None,
        lamps: Any = None,
    ) -> None:
        camera = CameraMotion(checks.positive("top_speed", top_speed), checks.direction("up", up))
        super().__init__(textures, scene_size, quality, sky, lamps)
        self._seed = checks.seed(seed)
        self._simulation = Water(self._read_profile(profile), camera, self._seed)
        self.intensity, self.wind = intensity, wind
        self._wipers: tuple[Wiper, ...] = ()
        self._identity = object()  # By which it knows its own snapshots.
        self._outline: Outline = ()
        self._transposed = False
        self._crowd = CrowdMemory()
        self._units = UnitWatch()
        self._gl: Resources[RainPass] = Resources("LensRain", RainPass)
        self._surface_light: NDArray[np.float32] | None = None

    @property
    def _water(self) -> Water:
        """For what needs the drops now. Otherwise a cut waits for `update`, to know the new camera's view."""
        if self._simulation.skip_due:
            self._simulation.finish_cut()
        return self._simulation

    @property
    def _needs_frame(self) -> bool:
        """A dry lens draws nothing, but takes its shape from its first frame, or with wipers from each."""
        return not self._water.dry or not self._water.frames.any_seen or bool(self._wipers)

    @property
    def _light(self) -> Light:
        return Light(self._sky, self._lamps, self._simulation.camera.up_in_frame, self._shelter)

    @property
    def profile(self) -> Profile:
        """Takes a stock name, a TOML path or a Profile. A change is a cut to a lens that is already wet."""
        return self._simulation.profile

    @profile.setter
    def profile(self, value: Profile | FilePath) -> None:
        profile = self._read_profile(value)
        if profile is not self.profile and profile != self.profile:
            self.cut(profile)
            self._simulation.finish_cut()

    @property
    def seed(self) -> int | None:
        """Assigning one changes the rain from then on, and keeps the water."""
        return self._seed

    @seed.setter
    def seed(self, value: int | None) -> None:
        self._seed = checks.seed(value)
        self._simulation.reseed(self._seed)

    @property
    def up(self) -> Direction:
        """The world's up, at length 1."""
        return self._simulation.camera.up

    @up.setter
    def up(self, value: Direction) -> None:
        self._simulation.camera.up = checks.direction("up", value)

    @property
    def glass(self) -> Outline | None:
        """The outline of the game's own windscreen, for profiles that have one; None: the profile's own.

        Set it again with the same number of points, and the water moves with it.
        """
        return self._outline or None

    @glass.setter
    def glass(self, points: Any) -> None:
        self._outline = () if points is None else outline("glass", points)
        self._simulation.set_outline(self._outline_for(self.profile))

    @property
    def wipers(self) -> tuple[Wiper, ...]:
        """The game's own wipers, in screen positions. With none, `wipe` sweeps the whole glass."""
        return self._wipers

    @wipers.setter
    def wipers(self, value: Iterable[Wiper] | None) -> None:
        wipers = wiper.wipers_of(() if value is None else value, dimensions=2)
        if wipers != self._wipers:
            wiper.check_on_screen(wipers)
            wiper.fit_to_frame(wipers, self._simulation)
            self._simulation.wipers.mount(map(wiper.arm_on_screen, wipers))
            self._wipers = wipers

    @property
    def drops(self) -> NDArray[np.void]:
        """The drops as on screen, before defocus: `id`, `x`, `y`, `radius`, `opacity` and `age`."""
        return appearance.table(self._water)

    def update(
        self,
        dt: float,
        *,
        speed: float | None = None,
        fov_deg: float | None = None,
        view: Any = None,
        spray: float = 0.0,
        sheltered: bool = False,
    ) -> None:
        """Advance by `dt` seconds, of which at most 2 are simulated. 0 is a pause. None keeps the last value.

        `fov_deg` is vertical, `view` is the camera's view matrix, and `spray`, 0 to 1, is how deep the camera
        is in a plume. Given both, `speed` says how fast the camera moves and `view` which way.
        """
        water, conditions = self._simulation, self._simulation.conditions
        dt = checks.number("dt", dt, 0)
        speed = None if speed is None else checks.number("speed", speed)
        fov_deg = conditions.fov_deg if fov_deg is None else checks.number("fov_deg", fov_deg, *FOV_RANGE)
        spray = checks.number("spray", spray, 0, 1)
        sheltered = checks.flag("sheltered", sheltered)
        view, transposed = (None, self._transposed) if view is None else read_view(view, self._transposed)
        self._units.check(dt, fov_deg)

        self._ease_shelter(dt, sheltered)
        conditions.fov_deg, conditions.spray, conditions.sheltered = fov_deg, spray, sheltered
        self._transposed = transposed
        water.update(dt, speed, view)

    def draw(self, surface: "pygame.Surface | None" = None, *, source: Any = None) -> None:
        """Draw the drops over the bound framebuffer's viewport, or on `surface` without OpenGL.

        They refract what is there, or `source`: a RenderTarget or a texture of the game's. On a `surface`,
        `source` is another Surface, and `surface` may then be a transparent layer.
        """
        self._gl.check_open()
        if surface is not None:
            self._draw_on(surface, source)
            return
        check_source(source)
        water = self._water
        if not self._needs_frame:
            return
        rain_pass = self._gl.get()
        if frame := bound_frame(rain_pass.context):
            seen = water.seen_in(frame.rect[2:])
            if not water.dry:
                shot = Shot(frame, texture_of(source), self._render_options(water.profile), self._light)
                rain_pass.draw(WetGlass(seen, self._crowd), shot)
        wiper.fit_to_frame(self._wipers, water)
        self._surface_light = None

    def prepare(self, *profiles: Profile | FilePath, source: Any = None) -> None:
        """For a loading screen: build all that the stock cameras, this profile and `profiles` can need.

        Call it with the framebuffer bound, and the `source`, that `draw` will have. The picture is unchanged.
        With no OpenGL context it prepares for drawing on a Surface.
        """
        self._gl.check_open()
        on_surface = _is_surface(source)
        if not on_surface:
            check_source(source)
        cameras = self._cameras_to_prepare(*profiles, self.profile)
        with_gl = not on_surface and (self._gl.built or warm_up.has_context())
        frame = warm_up.frame_for(self._gl.get().context) if with_gl else None
        for profile in cameras:
            water = warm_up.wet_glass(profile, unmoved(16 / 9, self._outline_for(profile)))
            options = self._render_options(profile)
            if frame:
                shot = Shot(frame, texture_of(source), options, self._light)
                self._gl.get().prepare(WetGlass(water.seen_in(frame.rect[2:]), CrowdMemory()), shot)
            elif not with_gl and "pygame" in sys.modules:
                from .render import surface

                surface.prepare(water, options, source if on_surface else None, self._light)

    def cut(self, profile: Profile | FilePath | None = None) -> None:
        """Change to another camera, which is as wet as the weather. With no `profile` it has the same one.

        A camera of another profile that was left in the last few seconds still has its own water.
        """
        profile = self.profile if profile is None else self._read_profile(profile)
        self._water.cut(profile, self._outline_for(profile))

    def add_drop(self, x: float, y: float, radius: float) -> None:
        """One drop, at once at its full size and its profile's full opacity."""
        x, y = checks.number("x", x, *DROP_REACH), checks.number("y", y, *DROP_REACH)
        self._water.add_drop(
            complex(x * self._water.glass.aspect, y), checks.positive("radius", radius, MAX_RADIUS)
        )

    def splash(self, strength: float = 1.0) -> None:
        """Throw a film of water that breaks into drops. `strength` runs from 0 to 4."""
        self._water.splash([checks.number("strength", strength, 0, MAX_STRENGTH)])

    def wipe(self) -> None:
        """Send each of `wipers` out and back, or with none start one sweep, unless that is under way."""
        self._simulation.wipe()

    def clear(self) -> None:
        """Dry the glass at once."""
        self._simulation.clear()

    def soak(self) -> None:
        """Make the glass as wet as it would be after a while in the weather of the last `update`."""
        self._simulation.soak()

    def retune(self, profile: Profile | FilePath) -> None:
        """Change the profile and keep the water, as an editor would."""
        self._simulation.profile = self._read_profile(profile)
        self._simulation.set_outline(self._outline_for(self.profile))

    def snapshot(self) -> Snapshot:
        """The water, profile and weather as they are now, in memory."""
        state = self._simulation, self._outline, self._transposed, self._seed, self._shelter, self._crowd
        return Snapshot("LensRain", state, (self._identity, self._wipers))

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot. The same calls then give the same rain."""
        owner, wipers = snapshots.label_of(snapshot, "LensRain")
        state = snapshots.state_of(snapshot)
        self._simulation, self._outline, self._transposed, self._seed, self._shelter, self._crowd = state
        self._wipers = wipers if owner is self._identity else wiper.stand_ins(wipers, self._wipers)
        wiper.rewind(self._wipers, self._simulation)
        wiper.fit_to_frame(self._wipers, self._simulation)

    def stages(self) -> Stages:
        """The baked atlas and the last small copy of the scene, to show the method. It waits for the GPU."""
        if self._surface_light is None:
            return super().stages()
        return Stages(self._atlas_for(self.profile).image(), srgb.encode(self._surface_light))

    def _outline_for(self, profile: Profile) -> Outline:
        return profile.glass and (self._outline or profile.glass)

    def _draw_on(self, surface: "pygame.Surface", source: Any) -> None:
        if not _is_surface(surface):
            raise TypeError(
                f"surface must be a pygame.Surface, not {surface!r:.60}; pass a texture as source="
            )
        if source is not None and not _is_surface(source):
            raise ValueError(f"source must be a pygame.Surface when drawing on one, not {source!r:.60}")
        # Late, because it imports pygame, which a GL game may not have.
        from .render.surface import draw

        if all(surface.get_size()):
            water = self._water.seen_in(surface.get_size())
            wiper.fit_to_frame(self._wipers, self._water)
            options = self._render_options(water.profile)
            self._surface_light = draw(surface, water, options, source, self._light)


def _is_surface(value: object) -> bool:
    return "pygame" in sys.modules and isinstance(value, sys.modules["pygame"].Surface)
