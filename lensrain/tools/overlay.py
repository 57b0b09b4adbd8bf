"""`lensrain run`: rain goes on each frame just before pygame shows it, and comes off again just after."""

import functools
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame
from PIL import Image

from . import outputs
from .command import run_command, tell
from .ending import Ending
from .gl_screen import GLScreen
from .hotkeys import EVENT_READERS, Hotkeys
from .launch import NAME
from .rig import Rig
from .screens import Rect, Screen, SurfaceScreen

_FIXED_STEP_S = 1 / 60


class Overlay:
    """While it is entered, pygame's display and event functions are stand-ins."""

    def __init__(self, rig: Rig, dry: list[Rect], frames: int | None, screenshot: Path | None) -> None:
        if screenshot:
            outputs.check(screenshot, outputs.STILLS, rig.files)
        self._rig, self._dry, self._frames = rig, dry, frames
        self._screenshot = screenshot and screenshot.absolute()
        self._actions = {
            pygame.K_F6: rig.next_profile,
            pygame.K_F7: rig.less_rain,
            pygame.K_F8: rig.more_rain,
        }
        self._hotkeys = Hotkeys(self._actions)
        self._gl_screen = GLScreen()
        self._uses_gl: bool | None = None  # until the game opens a window
        self._flip = pygame.display.flip
        self._originals: list[tuple[object, str, object]] = []
        self._shown, self._last_time = 0, 0.0
        self._last_frame: Image.Image | None = None
        self._ending = Ending(self._save_screenshot)

    def __enter__(self) -> None:
        self._replace(pygame.display, "set_mode", self._noting_mode)
        for name in ("flip", "update"):
            self._replace(pygame.display, name, self._raining)
        for name in EVENT_READERS:
            self._replace(pygame.event, name, self._hotkeys.watching)
        self._replace(os, "_exit", lambda _: self._ending.exit_now)

    def __exit__(self, _: object, ending: BaseException | None, __: object) -> None:
        if over := self._ending.main_thread_ended():
            for module, name, original in self._originals:
                setattr(module, name, original)
        if self._ending.status is not None:  # Also if the game caught our SystemExit and chose its own.
            raise SystemExit(self._ending.status)
        ended_well = ending is None or (isinstance(ending, SystemExit) and not ending.code)
        if over and ended_well and not self._shown and (self._screenshot or self._uses_gl is not None):
            tell(NAME, "the game never called pygame.display.flip or update, so no frame got rain")

    def _replace(self, module: object, name: str, wrap: Callable[[Any], object]) -> None:
        original = getattr(module, name)
        self._originals.append((module, name, original))
        setattr(module, name, wrap(original))

    def _noting_mode(self, set_mode: Callable[..., pygame.Surface]) -> Callable[..., pygame.Surface]:
        @functools.wraps(set_mode)
        def stand_in(size: Any = (0, 0), flags: int = 0, *args: Any, **kwargs: Any) -> pygame.Surface:
            # Go by what was asked for: the Surface's own flags can claim OpenGL for a plain window.
            uses_gl = bool(flags & pygame.OPENGL)
            # With one buffer, taking the rain off after the flip would take it off the screen too.
            surface = set_mode(size, flags | pygame.DOUBLEBUF if uses_gl else flags, *args, **kwargs)
            self._uses_gl = uses_gl
            return surface

        return stand_in

    def _raining(self, show: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(show)
        def stand_in(*args: Any, **kwargs: Any) -> None:
            surface = pygame.display.get_surface() if pygame.display.get_init() else None
            if surface is None:
                return show(*args, **kwargs)
            if self._ending.status is None:
                screen = self._gl_screen if self._uses_gl else SurfaceScreen(surface)
                status = run_command(NAME, lambda: self._show_wet(screen))
                if status or self._shown == self._frames:
                    self._ending.stop(status)
            return self._ending.leave_if_stopped()

        return stand_in

    def _show_wet(self, screen: Screen) -> None:
        self._obey()
        self._advance(screen)
        screen.keep()
        try:
            if self._dry:
                screen.hide(self._dry)
            screen.draw(self._rig.rain)
            if self._dry:
                screen.put_back(self._dry)
            if self._screenshot:  # Any frame may prove to be the last.
                self._last_frame = screen.read() or self._last_frame
            self._flip()  # All of it: drops move outside the parts that the game has redrawn.
        finally:
            screen.put_back()
        self._shown += 1

    def _obey(self) -> None:
        for key in self._hotkeys.take():
            self._actions[key]()
            tell(NAME, self._rig.status)
        self._rig.reload()
        for problem in self._rig.new_problems():
            tell(NAME, problem)

    def _advance(self, screen: Screen) -> None:
        before, self._last_time = self._last_time, time.perf_counter()
        if self._shown:
            self._rig.advance(_FIXED_STEP_S if self._frames else self._last_time - before)
        else:
            self._rig.soak(screen.draw)

    def _save_screenshot(self) -> int:
        path, frame = self._screenshot, self._last_frame
        return run_command(NAME, lambda: outputs.save_still(path, frame)) if path and frame else 0
