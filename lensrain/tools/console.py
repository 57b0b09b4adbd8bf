"""What a command says while it works."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")

_LOG_EVERY_S = 1.0
_BAR_WIDTH = 24


def printable(text: str, encoding: str = "utf-8") -> str:
    """With escapes for what the encoding cannot spell, as in some files' names."""
    return text.encode(encoding, "backslashreplace").decode(encoding)


def say(line: str) -> None:
    print(printable(line, getattr(sys.stdout, "encoding", None) or "utf-8"), flush=True)


def show_recording(done: int, total: int | None) -> None:
    """Redraw one line on stderr. A recording that lasts until the player quits has no total."""
    line = (
        f"recording {_bar(done, total)} {done}/{total}" if total else f"recording: {done} frames; Esc ends it"
    )
    print(f"\r{line}", end="", file=sys.stderr, flush=True)


def progress(verb: str, items: Sequence[_Item]) -> Iterator[_Item]:
    """Go through `items` with a bar on a terminal, or a line each second in a log."""
    terminal = sys.stdout is not None and sys.stdout.isatty()
    due = time.monotonic()
    for done, item in enumerate(items):
        text = f"{verb} {done + 1}/{len(items)}"
        if terminal:
            print(f"{_bar(done, len(items))} {text}", end="\r", flush=True)
        elif time.monotonic() >= due:
            due = time.monotonic() + _LOG_EVERY_S
            say(text)
        yield item
        if terminal:
            print(" " * (_BAR_WIDTH + 3 + len(text)), end="\r", flush=True)


def _bar(done: int, total: int) -> str:
    return f"[{'#' * (_BAR_WIDTH * done // total):{_BAR_WIDTH}}]"
