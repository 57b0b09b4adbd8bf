"""Counting the plugin's GL calls, and timing its Python apart from the driver."""

import contextlib
import timeit
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

from lensrain.gl.functions import Functions

from .vignette import CYCLE

Function = Callable[..., Any]

# A GPU only queues these, while a software renderer does the work inside them.
_WORK = ("Draw", "Blit", "Clear", "GenerateMipmap", "TexSubImage", "BufferSubData")


@contextlib.contextmanager
def wrapped(wrap: Callable[[str, Function], Function]) -> Iterator[None]:
    """Pass each GL function through `wrap`, for any LensRain whose first draw is inside the block."""
    find = Functions.__getattr__

    def find_and_wrap(functions: Functions, name: str) -> Function:
        function = wrap(name, find(functions, name))
        setattr(functions, name, function)
        return function

    with mock.patch.object(Functions, "__getattr__", find_and_wrap):
        yield


def count(frame: Callable[[], object]) -> int:
    """The GL calls in a steady frame of a LensRain that has not drawn yet."""
    made: list[str] = []

    def counted(name: str, function: Function) -> Function:
        def call(*arguments: Any) -> Any:
            made.append(name)
            return function(*arguments)

        return call

    with wrapped(counted):
        frame()
        made.clear()
        for _ in range(CYCLE):
            frame()
    return round(len(made) / CYCLE)


def python_seconds(frame: Callable[[], object], rounds: int = 200) -> float:
    """The time of a frame of a LensRain that has not drawn yet, with the drawing itself left out.

    It is the best round's: this time has no unit to be timed against, and a busy machine can double it.
    """
    with wrapped(lambda name, function: (lambda *_: None) if name.startswith(_WORK) else function):
        return min(timeit.repeat(frame, number=CYCLE, repeat=rounds)) / CYCLE
