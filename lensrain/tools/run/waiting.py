"""Telling a game whose frames `lensrain run` cannot reach from one that is still loading."""

import sys
import threading
import time
from collections.abc import Callable

from ..command import tell
from .launch import NAME

# From the first sign that the game's frames go elsewhere, until we say so and until --frames ends it.
TELL_AFTER_S, END_AFTER_S = 0.5, 4.0
LONGEST_LOADING_S = 60.0  # With no such sign.

_LOOP_READS = 10  # A game that has read its events this often is in its loop.
_POLL_S = 0.1
_ENGINES = {
    "arcade": "arcade",
    "pyglet.window": "pyglet",
    "glfw": "glfw",
    "raylib": "raylib",
    "ursina": "Ursina",
    "panda3d.core": "Panda3D",
    "sdl2": "PySDL2",
}
_NO_FRAME = "the game never called pygame.display.flip or update, Window.flip or Renderer.present"
_ADVICE = "so it gets no rain; add LensRain to the game instead"


class Waiting:
    """Watches from a thread until the first frame. `give_up`, if given, ends a game that shows none."""

    def __init__(
        self,
        has_window: Callable[[], bool],
        event_reads: Callable[[], int],
        give_up: Callable[[], None] | None,
    ) -> None:
        self._has_window, self._event_reads, self._give_up = has_window, event_reads, give_up
        self._over = threading.Event()
        self._told = False
        threading.Thread(target=self._watch, name=NAME, daemon=True).start()

    def stop(self) -> None:
        self._over.set()

    def game_ended(self, expected_frames: bool) -> None:
        """The game has ended well. Say so if it seemed to have frames, and none has been seen."""
        if not self._over.is_set() and (expected_frames or self._has_window() or self._sign()):
            self._tell()

    def _sign(self) -> str | None:
        engine = next((name for module, name in _ENGINES.items() if module in sys.modules), None)
        if engine and not self._has_window():
            return f"the game uses {engine} and has no pygame window"
        if "pygame._render" in sys.modules:
            return "the game uses pygame._render, whose Renderer cannot be subclassed"
        return _NO_FRAME if self._event_reads() >= _LOOP_READS else None

    def _tell(self) -> None:
        if not self._told:
            self._told = True
            tell(NAME, f"{self._sign() or _NO_FRAME}, {_ADVICE}")

    def _watch(self) -> None:
        started = no_sign_until = time.monotonic()
        while not self._over.wait(_POLL_S):
            now = time.monotonic()
            if not self._sign() and now - started < LONGEST_LOADING_S:
                no_sign_until = now
            if now - no_sign_until >= TELL_AFTER_S:
                self._tell()
            if now - no_sign_until >= END_AFTER_S:
                if self._give_up:
                    self._give_up()
                return
