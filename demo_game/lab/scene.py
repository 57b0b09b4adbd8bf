"""The lab as a scene of the demo: its keys, its two cameras and its clock."""

import random
from collections.abc import Callable, Mapping

import pygame
from pyglm import glm

from lensrain import LensRain, WorldRain

from .. import lens_lamps
from ..hud import GREY, Hud
from ..settings import Settings
from . import closeup, props, walker, yard
from .lights import LIGHTS

KEYS = {
    "W A S D": "move; with Shift, at racing speed",
    "Q  E": "down, up",
    "mouse": "look",
    "M": "free the mouse, take it again",
    "T": "slow motion",
    "C": "close view of one drop",
    "V": "teardrop or true shape",
    "N": "wind",
    "R": "restart",
}
SLOW_MOTION = 1 / 16

_HINT = "WASD move    T slow motion    C close view    P pause    R restart    O lens    H help"
_EXPOSURE = 1 / 40
_SLOW_EXPOSURE = 1 / 6000  # a high-speed camera's
_WINDS = ((0.7, 0.0, 0.2), (4.5, 0.0, 1.2), (0.0, 0.0, 0.0))
_DRIPS_PER_MM = 0.6  # a second from the eaves, for each mm/h
_DRIP_RADII = (0.0012, 0.0022)
_LONGEST_FRAME = 0.25
_WARM_UP = 0.5  # seconds of rain before the first frame, so that it has splashes and ripples
_NEAR, _CLOSE_NEAR, _FAR = 0.05, 0.02, 600.0


class LabScene:
    def __init__(self, settings: Settings, lens: LensRain) -> None:
        self._settings, self._lens = settings, lens
        self._yard = yard.Yard()
        self._clock = pygame.time.Clock()
        self._projection = glm.mat4()
        self._actions: dict[int, Callable[[], None]] = {
            pygame.K_m: lambda: self._capture_mouse(not self._captured),
            pygame.K_t: lambda: setattr(self, "slow", not self.slow),
            pygame.K_c: self._toggle_close_view,
            pygame.K_v: self._next_shape,
            pygame.K_n: self._next_wind,
            pygame.K_r: self._restart,
        }
        self.rain = WorldRain(settings.rain_rate, seed=settings.seed, wind=_WINDS[0], roofs=[props.ROOF])
        self._beginning = self.rain.snapshot()
        self._start()
        self._capture_mouse(True)

    @property
    def keys(self) -> Mapping[str, str]:
        return KEYS

    @property
    def water(self) -> LensRain:
        return self._lens

    @property
    def view(self) -> glm.mat4:
        return self._camera.view

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in self._actions:
            self._actions[event.key]()
        elif event.type == pygame.MOUSEMOTION and self._captured and not self._close:
            self._walker.look(*event.rel)
        else:
            self._walker.handle(event)

    def update(self, dt: float, aspect: float) -> None:
        # A pause stops the rain but not the camera, so that you can walk round the frozen drops.
        real_dt = min(self._clock.tick() / 1000, _LONGEST_FRAME)
        if not self._close:
            self._walker.update(real_dt if self._settings.paused else dt)
        self._follow_settings()
        world_dt = dt * (SLOW_MOTION if self.slow else 1)
        self._drip(world_dt)
        self.rain.update(world_dt, eye=self._camera.eye)
        if self._close:
            self._close.update(world_dt)
        fov_deg, near = (closeup.FOV_DEG, _CLOSE_NEAR) if self._close else (walker.FOV_DEG, _NEAR)
        self._projection = glm.perspective(glm.radians(fov_deg), aspect, near, _FAR)
        sheltered = bool(self._close) or props.under_roof(self._camera.eye)
        self._lens.intensity, self._lens.quality = self._settings.rain, self._settings.quality
        self._lens.wind = tuple(self.rain.wind)
        self._lens.lamps = lens_lamps.on_screen(self.rain.lamps, self._projection * self.view)
        self._lens.update(dt, view=self.view, fov_deg=fov_deg, sheltered=sheltered)

    def draw(self, size: tuple[int, int]) -> None:
        view, focus = self.view, self._close.distance if self._close else 0.0
        self._yard.draw(view, self._projection, LIGHTS[self._light], self.rain, focus)
        self.rain.draw(view, self._projection)

    def draw_water(self, size: tuple[int, int]) -> None:
        self._lens.draw()

    def prepare(self, size: tuple[int, int]) -> None:
        self._lens.prepare()
        self.rain.prepare()

    def draw_hud(self, hud: Hud) -> None:
        pace = f"1/{round(1 / SLOW_MOTION)} speed" if self.slow else "real time"
        status = f"{self.rain.rate:g} mm/h    puddles {self.rain.wetness:.0%}    {self.rain.shape}    {pace}"
        hud.panel((0, hud.height - 30, hud.width, 30))
        hud.text(status, 14, hud.height - 15, 14)
        hud.text(_HINT, hud.width - 14, hud.height - 15, 13, GREY, align=1)

    def close(self) -> None:
        self._capture_mouse(False)
        self.rain.close()

    @property
    def _camera(self) -> closeup.CloseUp | walker.Walker:
        return self._close or self._walker

    def _start(self) -> None:
        self.rain.restore(self._beginning)
        self.slow = False
        self._walker = walker.Walker()
        self._close: closeup.CloseUp | None = None
        self._random = random.Random(self._settings.seed)
        self._drips_due = 0.0
        self._light = ""
        self._follow_settings()
        self.rain.soak()
        self.rain.update(_WARM_UP, eye=self._walker.eye)

    def _restart(self) -> None:
        self._start()
        self._lens.clear()

    def _follow_settings(self) -> None:
        self.rain.rate, self.rain.quality = self._settings.rain_rate, self._settings.quality
        self.rain.exposure = _SLOW_EXPOSURE if self.slow else _EXPOSURE
        if self._light != self._settings.light:
            self._light = self._settings.light
            light = LIGHTS[self._light]
            self.rain.cubemap = self._yard.sky.show(light)
            self.rain.lamps = [(*lamp, *light.lamp_colour) for lamp in props.LAMPS if light.lamps_on]

    def _drip(self, dt: float) -> None:
        drips, self._drips_due = divmod(self._drips_due + dt * self.rain.rate * _DRIPS_PER_MM, 1)
        for _ in range(int(drips)):
            self.rain.add_drop(props.drip_point(self._random.random()), self._random.uniform(*_DRIP_RADII))

    def _capture_mouse(self, captured: bool) -> None:
        self._captured = captured
        self._walker.lose_mouse()
        pygame.event.set_grab(captured)
        pygame.mouse.set_visible(not captured)

    def _toggle_close_view(self) -> None:
        self._close = None if self._close else closeup.CloseUp(self.rain)
        self.slow = bool(self._close)
        self._lens.clear()

    def _next_shape(self) -> None:
        self.rain.shape = "flattened" if self.rain.shape == "teardrop" else "teardrop"

    def _next_wind(self) -> None:
        self.rain.wind = _WINDS[(_WINDS.index(tuple(self.rain.wind)) + 1) % len(_WINDS)]
