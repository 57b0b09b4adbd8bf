"""`lensrain run`: rain goes on each frame just before pygame shows it, and comes off again just after."""

import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path

import pygame
from PIL import Image

from ...lens_rain import LensRain
from .. import outputs
from ..command import run_command, tell
from ..live.live_rain import LiveRain
from ..live.screens import Rect
from .ending import Ending
from .hotkeys import EVENT_READERS, Hotkeys
from .launch import NAME
from .letterbox import Letterbox, scaled
from .presenting import PendingFrame, Presenting
from .waiting import Waiting

_FIXED_STEP_S = 1 / 60


class Overlay:
    """While it is entered, pygame's display and event functions are replaced by ours."""

    def __init__(self, live: LiveRain, dry: list[Rect], frames: int | None, screenshot: Path | None) -> None:
        if screenshot:
            outputs.check(screenshot, outputs.STILLS, live.files)
        self._live, self._dry, self._frames = live, dry, frames
        self._screenshot = screenshot and screenshot.absolute()
        self._actions = {
            pygame.K_F6: live.next_profile,
            pygame.K_F7: live.less_rain,
            pygame.K_F8: live.more_rain,
        }
        self._hotkeys = Hotkeys(self._actions)
        self._patches = contextlib.ExitStack()
        self._shown, self._last_time = 0, 0.0
        self._windows_shown: list[Letterbox] = []  # in this frame
        self._last_frame: Image.Image | None = None
        self._ending = Ending(self._save_screenshot)

    def __enter__(self) -> None:
        presenting = Presenting(self._on_frame, self._replace)
        for name in EVENT_READERS:
            self._replace(pygame.event, name, self._hotkeys.watching(getattr(pygame.event, name)))
        self._replace(os, "_exit", self._ending.exit_now)
        give_up = self._ending.give_up if self._frames else None
        self._waiting = Waiting(lambda: presenting.has_window, lambda: self._hotkeys.reads, give_up)

    def __exit__(self, _: object, ending: BaseException | None, __: object) -> None:
        if self._ending.main_thread_ended():
            self._patches.close()
            if ending is None or (isinstance(ending, SystemExit) and not ending.code):
                self._waiting.game_ended(expected_frames=bool(self._screenshot))
            self._waiting.stop()
        if self._ending.status is not None:  # Also if the game caught our SystemExit and chose its own.
            raise SystemExit(self._ending.status)

    def _replace(self, module: object, name: str, replacement: object) -> None:
        self._patches.callback(setattr, module, name, getattr(module, name))
        setattr(module, name, replacement)

    def _on_frame(self, frame: PendingFrame) -> None:
        self._waiting.stop()
        if self._ending.status is None:
            status = run_command(NAME, lambda: self._show_wet(frame))
            if status or self._shown == self._frames:
                self._ending.stop(status)
        self._ending.leave_if_stopped()

    def _show_wet(self, frame: PendingFrame) -> None:
        screen, letterbox = frame.screen, frame.letterbox
        viewport = frame.viewport or screen.viewport()
        screen.keep()
        try:
            picture = letterbox.find(screen, viewport, frame.points)
            dry = scaled(self._dry, *(frame.scale or letterbox.scale()))
            # With several windows, the game's next frame starts when one of them comes round again.
            starts_frame = letterbox in self._windows_shown or not self._shown
            if starts_frame:
                self._windows_shown.clear()
                self._handle_input()
                self._advance(lambda rain: screen.draw(rain, picture))
            self._windows_shown.append(letterbox)
            if dry:
                screen.hide(dry, picture)
            screen.draw(self._live.rain, picture)
            if dry:
                screen.put_back(dry)
            if self._screenshot and starts_frame:  # Any frame may prove to be the last.
                self._last_frame = screen.read() or self._last_frame
            frame.show()
        finally:
            screen.put_back()
        self._shown += starts_frame

    def _handle_input(self) -> None:
        for key in self._hotkeys.take():
            self._actions[key]()
            tell(NAME, self._live.status)
        self._live.reload()
        for problem in self._live.new_problems():
            tell(NAME, problem)

    def _advance(self, draw: Callable[[LensRain], None]) -> None:
        before, self._last_time = self._last_time, time.perf_counter()
        if self._shown:
            self._live.advance(_FIXED_STEP_S if self._frames else self._last_time - before)
        else:
            self._live.soak(draw)

    def _save_screenshot(self) -> int:
        path, frame = self._screenshot, self._last_frame
        return run_command(NAME, lambda: outputs.save_still(path, frame)) if path and frame else 0
