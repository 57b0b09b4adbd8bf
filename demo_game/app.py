"""One frame of the demo: the scene, the rain on the lens, then a dry HUD."""

import itertools
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame
from OpenGL import GL

from lensrain import LensRain, RenderTarget

from .hud import ACCENT, GREY, Hud
from .overlays import Split, Stages, draw_help
from .recording import save_still
from .scene import Scene
from .settings import LIGHTS, QUALITIES, WEATHERS, Settings
from .window import Window

KEYS = {
    "[  ]": "less rain, more rain",
    "L": "day, dusk, night",
    "F  G": "splash the lens, wipe it",
    "O": "rain on the lens: on, off",
    "Tab": "the stages of the lens pass",
    "X": "split screen: without and with",
    "P": "pause",
    "H  F1": "this help",
    "F2": "quality",
    "F11": "fullscreen",
    "F12": "screenshot",
    "Esc": "quit",
}
NOTICE_SECONDS = 2.5
COST_SMOOTHING = 0.15


def _after(choices: Sequence[str], current: str) -> str:
    return choices[(choices.index(current) + 1) % len(choices)]


class App:
    def __init__(self, window: Window, settings: Settings, lens: LensRain, scene: Scene) -> None:
        self.running = True
        self._window, self._settings, self._lens, self._scene = window, settings, lens, scene
        self._hud = Hud()
        self._stages, self._split = Stages(), Split()
        self._shown: set[str] = set()
        self._notice, self._notice_left = "", 0.0
        self._screenshot_due = False
        self._update_seconds = self._cost_ms = 0.0
        self._actions: dict[int, Callable[[], object]] = {
            pygame.K_LEFTBRACKET: lambda: self._change_rain(more=False),
            pygame.K_RIGHTBRACKET: lambda: self._change_rain(more=True),
            pygame.K_MINUS: lambda: self._change_rain(more=False),
            pygame.K_EQUALS: lambda: self._change_rain(more=True),
            pygame.K_l: lambda: self._set("light", _after(LIGHTS, settings.light)),
            pygame.K_f: lens.splash,
            pygame.K_g: lens.wipe,
            pygame.K_o: lambda: setattr(settings, "lens", not settings.lens),
            pygame.K_TAB: lambda: self._toggle("stages"),
            pygame.K_x: lambda: self._toggle("split"),
            pygame.K_p: lambda: setattr(settings, "paused", not settings.paused),
            pygame.K_h: lambda: self._toggle("help"),
            pygame.K_F1: lambda: self._toggle("help"),
            pygame.K_F2: lambda: self._set("quality", _after(list(QUALITIES), settings.quality)),
            pygame.K_F11: window.toggle_fullscreen,
            pygame.K_F12: lambda: setattr(self, "_screenshot_due", True),
            pygame.K_ESCAPE: lambda: setattr(self, "running", False),
        }
        self.update(0.0)
        lens.soak()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self.running = False
        elif event.type == pygame.KEYDOWN and event.key in self._actions:
            self._actions[event.key]()
        else:
            self._scene.handle(event)

    def update(self, dt: float) -> None:
        self._notice_left -= dt
        dt = 0.0 if self._settings.paused else dt
        width, height = self._window.size
        exposure = self._scene.update(dt, width / height)
        start = time.perf_counter()
        self._lens.intensity = self._settings.rain
        self._lens.update(dt, **exposure._asdict())
        self._update_seconds = time.perf_counter() - start

    def draw(self, *, hud: bool = True) -> None:
        self._window.use()
        source = self._scene.draw(self._window.size)
        if "split" in self._shown:
            self._split.keep_left_half(self._window.size)
        if self._settings.lens:
            self._draw_lens(source)
        if hud:
            self._draw_hud()
        if self._screenshot_due:
            self._take_screenshot()

    def close(self) -> None:
        self._scene.close()
        self._lens.close()

    def _draw_lens(self, source: RenderTarget | None) -> None:
        if "stages" not in self._shown:
            self._lens.draw(source=source)
            return
        GL.glFinish()  # a stall, but the only way to time the pass apart from the scene
        start = time.perf_counter()
        self._lens.draw(source=source)
        GL.glFinish()
        cost_ms = 1000 * (time.perf_counter() - start + self._update_seconds)
        self._cost_ms += (cost_ms - self._cost_ms) * (COST_SMOOTHING if self._cost_ms else 1)

    def _draw_hud(self) -> None:
        hud = self._hud
        hud.begin(self._window.size)
        if "split" in self._shown:
            self._split.draw(hud)
        self._scene.draw_hud(hud)
        if "stages" in self._shown:
            self._stages.draw(hud, self._lens, self._cost_ms if self._settings.lens else 0.0)
        if "help" in self._shown:
            draw_help(hud, self._scene.keys, KEYS)
        notice = self._notice if self._notice_left > 0 else "paused" * self._settings.paused
        if notice:
            width = 40 + 10 * len(notice)
            hud.panel(((hud.width - width) / 2, 128, width, 36))
            hud.text(notice, hud.width / 2, 146, 18, ACCENT if self._notice_left > 0 else GREY, align=0.5)
        hud.end()

    def _toggle(self, overlay: str) -> None:
        self._shown ^= {overlay}

    def _say(self, notice: str) -> None:
        self._notice, self._notice_left = notice, NOTICE_SECONDS

    def _set(self, setting: str, value: str) -> None:
        setattr(self._settings, setting, value)
        self._say(f"{setting}: {value}")

    def _change_rain(self, *, more: bool) -> None:
        rain = self._settings.rain
        beyond = [level for level in WEATHERS if (level > rain if more else level < rain)]
        self._settings.rain = (min if more else max)(beyond, default=rain)
        self._say(self._settings.weather)

    def _take_screenshot(self) -> None:
        self._screenshot_due = False
        names = (Path(f"lensrain-{number:03}.png") for number in itertools.count(1))
        path = next(name for name in names if not name.exists())
        try:
            save_still(self._window.picture(), path)
        except ValueError as error:  # a read-only folder is no reason to end the race
            self._say(str(error))
        else:
            self._say(f"saved {path}")
