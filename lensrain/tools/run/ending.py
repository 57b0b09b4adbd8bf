"""How `lensrain run` ends, whatever the game does with threads, asyncio and os._exit."""

import _thread
import atexit
import logging
import os
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

import pygame

from ..command import REFUSED

GRACE_FRAMES, GRACE_SECONDS = 30, 2.0  # for a game's own clean-up, after it was told to stop


class Ending:
    """`finish` is called once, when the last frame has been shown, and returns any status of its own."""

    def __init__(self, finish: Callable[[], int]) -> None:
        self.status: int | None = None  # set once the game has been told to stop
        self._finish: Callable[[], int] | None = finish
        self._finishing = threading.RLock()
        self._process, self._exit_now = os.getpid(), os._exit
        self._threads_before = set(threading.enumerate())
        self._frames_since_stop = 0
        self._watchdog = threading.Timer(GRACE_SECONDS, self._force)
        self._watchdog.daemon = True

    def stop(self, status: int) -> None:
        """From now on each frame raises SystemExit. A game that outlasts its grace is ended by force."""
        self.status = status
        self.finish()
        logging.getLogger("asyncio").addFilter(_not_an_exit)
        # The game may not get to free its Renderer and textures, and pygame crashes if they outlive its quit.
        atexit.unregister(pygame.quit)
        self._watchdog.start()

    def give_up(self) -> None:
        """End a game that shows no frames, as Ctrl+C would."""
        self.stop(REFUSED)
        _thread.interrupt_main()

    def leave_if_stopped(self) -> None:
        if self.status is None:
            return
        self._frames_since_stop += 1
        if self._frames_since_stop > GRACE_FRAMES:  # The game's loop swallows every exception.
            self._force()
        raise SystemExit(self.status)

    def finish(self) -> None:
        with self._finishing:
            finish, self._finish = self._finish, None
            if finish and (status := finish()):
                self.status = status

    def exit_now(self, status: int) -> NoReturn:
        """Replaces os._exit."""
        if os.getpid() == self._process:  # A forked child leaves this way too.
            self.finish()
            status = status if self.status is None else self.status
        self._exit_now(status)

    def main_thread_ended(self) -> bool:
        """Whether the game has ended with it. If not, Python waits for the other threads, and so do we."""
        if any(not thread.daemon for thread in set(threading.enumerate()) - self._threads_before):
            atexit.register(self._last_thread_ended)
            return False
        self._watchdog.cancel()
        self.finish()
        return True

    def _last_thread_ended(self) -> None:
        self.finish()
        if self.status:
            self._force()

    def _force(self) -> NoReturn:
        print(end="", file=sys.stdout, flush=True)
        self._exit_now(self.status or 0)


def _not_an_exit(record: logging.LogRecord) -> bool:
    """asyncio reports a task that was told to stop as one that failed."""
    return not (record.exc_info and record.exc_info[0] is SystemExit)
