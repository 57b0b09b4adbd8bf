"""Seeing key presses in a game's own event loop, without taking any event from it."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

import pygame

EVENT_READERS = ("get", "poll", "wait", "pump")


class Hotkeys:
    def __init__(self, keys: Iterable[int]) -> None:
        self._keys = list(keys)
        self._pressed: list[int] = []
        self._held: set[int] = set()
        self._game_reads_keys = False
        self.reads = 0

    def watching(self, read: Callable[..., Any]) -> Callable[..., Any]:
        """A replacement for one of pygame.event's EVENT_READERS."""

        @functools.wraps(read)
        def replacement(*args: Any, **kwargs: Any) -> Any:
            result = read(*args, **kwargs)
            self.reads += 1
            for event in result if isinstance(result, list) else [result]:
                if event is not None and event.type == pygame.KEYDOWN:
                    self._game_reads_keys = True
                    if getattr(event, "key", None) in self._keys:
                        self._pressed.append(event.key)
            return result

        return replacement

    def take(self) -> list[int]:
        """The presses since the last call."""
        if not self._game_reads_keys:  # It only pumps the queue, or has blocked key events.
            state = pygame.key.get_pressed()
            before, self._held = self._held, {key for key in self._keys if state[key]}
            self._pressed += self._held - before
        pressed, self._pressed = self._pressed, []
        return pressed
