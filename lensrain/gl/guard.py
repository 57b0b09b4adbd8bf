"""The state guard: neutral state for our drawing, and the game's own put back afterwards.

It never calls glGetError: a pending error is the game's. state.py has the tables of what is guarded.
"""

import ctypes
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .context import Context

Reader = Callable[[], tuple[Any, ...]]

_LONGEST_ANSWER = 4


class Setting(NamedTuple):
    """One piece of state."""

    read: Reader
    write: Callable[..., object]
    neutral: tuple[Any, ...] | None = None  # What the guarded code may assume; None if it assumes nothing.
    changes: bool = True  # False if the guarded code leaves it neutral, which often saves the write back.


class Guard:
    """`with guard:` turns its switches off and makes its settings neutral, until the block ends."""

    def __init__(self, context: Context, settings: Iterable[Setting], switches: Iterable[int] = ()) -> None:
        self._context = context
        self._settings = list(settings)
        self._switches = list(switches)
        self._undo: list[tuple[Callable[..., object], tuple[Any, ...]]] = []

    def __enter__(self) -> None:
        undo, switch = self._undo, self._context.switch
        undo.clear()  # Whatever an interrupted block left there is stale.
        try:
            for capability in filter(self._context.gl.IsEnabled, self._switches):
                undo.append((switch, (capability, True)))
                switch(capability, False)
            for read, write, neutral, changes in self._settings:
                value = read()
                differs = neutral is not None and value != neutral
                if changes or differs:
                    undo.append((write, value))
                if differs:
                    write(*neutral or ())
        except BaseException:
            self._restore()
            raise

    def __exit__(self, *_: object) -> None:
        try:
            self._restore()
        finally:
            self._restore()  # The rest, if that was interrupted.

    def _restore(self) -> None:
        undo = self._undo
        while undo:
            write, value = undo[-1]
            write(*value)
            undo.pop()


def integers(context: Context, *names: int) -> Reader:
    """Reads pieces of state that are one integer each."""
    get, values = context.gl.GetIntegerv, (ctypes.c_int * len(names))()
    queries = [
        (name, ctypes.addressof(values) + i * ctypes.sizeof(ctypes.c_int)) for i, name in enumerate(names)
    ]

    def read() -> tuple[int, ...]:
        for query in queries:
            get(*query)
        return tuple(values[:])

    return read


def vector(context: Context, name: int, length: int, kind: type[int | float]) -> Reader:
    """Reads the first `length` numbers of one piece of state."""
    get, cell = (
        (context.gl.GetFloatv, ctypes.c_float) if kind is float else (context.gl.GetIntegerv, ctypes.c_int)
    )
    values = (cell * _LONGEST_ANSWER)()

    def read() -> tuple[Any, ...]:
        get(name, values)
        return tuple(values[:length])

    return read
