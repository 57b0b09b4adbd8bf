"""One frame of the demo: the scene, the rain on the lens, then a dry HUD."""

import itertools
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame
from OpenGL import GL

from lensrain import LensRain
from lensrain.tools import outputs

from .hud import Hud
from .overlays import Notice, SplitScreen, StagesOverlay, draw_help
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
COST_SMOOTHING = 0.15


def _after(choices: Sequence[str], current: str) -> str:
    return choices[(choices.index(current) + 1) % len(choices)]


class App:
    def __init__(self, window: Window, settings: Settings, lens: LensRain, scene: Scene) -> None:
        self.running = True
        self._window, self._settings, self._lens, self._scene = window, settings, lens, scene
        self.hud = Hud()
        self._stages, self._split, self._notice = StagesOverlay(), SplitScreen(), Notice()
        self._shown: set[str] = set()
        self._screenshot_due = False
        self._cost_ms = 0.0
        self._actions: dict[int, Callable[[], object]] = {
            pygame.K_LEFTBRACKET: lambda: self._change_rain(more=False),
            pygame.K_RIGHTBRACKET: lambda: self._change_rain(more=True),
            pygame.K_MINUS: lambda: self._change_rain(more=False),
            pygame.K_EQUALS: lambda: self._change_rain(more=True),
            pygame.K_l: lambda: self._set("light", _after(LIGHTS, settings.light)),
            pygame.K_f: lambda: scene.water.splash(),
            pygame.K_g: lambda: scene.water.wipe(),
            pygame.K_o: self._toggle_lens,
            pygame.K_TAB: lambda: self._toggle("stages"),
            pygame.K_x: lambda: self._toggle("split"),
            pygame.K_p: self._toggle_pause,
            pygame.K_h: lambda: self._toggle("help"),
            pygame.K_F1: lambda: self._toggle("help"),
            pygame.K_F2: lambda: self._set("quality", _after(list(QUALITIES), settings.quality)),
            pygame.K_F11: window.toggle_fullscreen,
            pygame.K_F12: self._ask_for_screenshot,
            pygame.K_ESCAPE: self._quit,
        }
        self.update(0.0)
        scene.water.soak()

    def prepare(self) -> None:
        """Compile the rain's shaders before play starts, so that no splash or plume stalls a frame."""
        self._window.use()
        self._scene.draw(self._window.size)
        self._scene.prepare(self._window.size)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self._quit()
        elif event.type == pygame.KEYDOWN and event.key in self._actions:
            self._actions[event.key]()
        else:
            self._scene.handle(event)

    def update(self, dt: float) -> None:
        self._notice.update(dt)
        dt = 0.0 if self._settings.paused else dt
        width, height = self._window.size
        self._scene.update(dt, width / height)

    def draw(self, *, hud: bool = True) -> None:
        self._window.use()
        self._scene.draw(self._window.size)
        if "split" in self._shown:
            self._split.keep_left_half(self._window.size)
        if self._settings.lens:
            self._draw_water()
        if hud:
            self._draw_hud()
        if self._screenshot_due:
            self._take_screenshot()

    def close(self) -> None:
        self._scene.close()
        self._lens.close()

    def _draw_water(self) -> None:
        if "stages" not in self._shown:
            self._scene.draw_water(self._window.size)
            return
        GL.glFinish()  # a stall, but the only way to time the pass apart from the scene
        start = time.perf_counter()
        self._scene.draw_water(self._window.size)
        GL.glFinish()
        cost_ms = 1000 * (time.perf_counter() - start)
        self._cost_ms += (cost_ms - self._cost_ms) * (COST_SMOOTHING if self._cost_ms else 1)

    def _draw_hud(self) -> None:
        hud = self.hud
        hud.begin(self._window.size)
        if "split" in self._shown:
            self._split.draw(hud)
        self._scene.draw_hud(hud)
        if "stages" in self._shown:
            self._stages.draw(hud, self._scene.water, self._cost_ms if self._settings.lens else 0.0)
        if "help" in self._shown:
            draw_help(hud, self._scene.keys, KEYS)
        self._notice.draw(hud, paused=self._settings.paused)
        hud.end()

    def _toggle(self, overlay: str) -> None:
        self._shown ^= {overlay}

    def _toggle_lens(self) -> None:
        self._settings.lens = not self._settings.lens
        self._notice.say(f"rain on the lens: {'on' if self._settings.lens else 'off'}")

    def _toggle_pause(self) -> None:
        self._settings.paused = not self._settings.paused

    def _quit(self) -> None:
        self.running = False

    def _set(self, setting: str, value: str) -> None:
        setattr(self._settings, setting, value)
        self._notice.say(f"{setting}: {value}")

    def _change_rain(self, *, more: bool) -> None:
        rain = self._settings.rain
        beyond = [level for level in WEATHERS if (level > rain if more else level < rain)]
        self._settings.rain = (min if more else max)(beyond, default=rain)
        self._notice.say(self._settings.weather)

    def _ask_for_screenshot(self) -> None:
        self._screenshot_due = True
        self._notice.say("")  # or the picture would name the one before it

    def _take_screenshot(self) -> None:
        self._screenshot_due = False
        names = (Path(f"lensrain-{number:03}.png") for number in itertools.count(1))
        path = next(name for name in names if not name.exists())
        try:
            outputs.save_still(path, self._window.picture())
        except ValueError as error:  # a read-only folder is no reason to end the race
            self._notice.say(str(error))
        else:
            self._notice.say(f"saved {path}")
