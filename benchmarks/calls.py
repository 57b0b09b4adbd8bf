"""Counting the plugin's GL calls and GL memory, and timing its Python apart from the driver."""

import contextlib
import statistics
import timeit
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

from OpenGL import GL

from lensrain.gl.functions import Functions

from .vignette import CYCLE

Function = Callable[..., Any]

# A GPU only queues these, while a software renderer does the work inside them.
_WORK = ("Draw", "Blit", "Clear", "GenerateMipmap", "TexSubImage", "BufferSubData")
_HIGHEST_NAME = 500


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


def python_seconds(frame: Callable[[], object], rounds: int = 100) -> float:
    """The time of a frame of a LensRain that has not drawn yet, with the drawing itself left out."""
    with wrapped(lambda name, function: (lambda *_: None) if name.startswith(_WORK) else function):
        return statistics.median(timeit.repeat(frame, number=CYCLE, repeat=rounds)) / CYCLE


def object_count() -> int:
    kinds = (
        GL.glIsTexture,
        GL.glIsBuffer,
        GL.glIsFramebuffer,
        GL.glIsVertexArray,
        GL.glIsProgram,
        GL.glIsShader,
    )
    return sum(bool(exists(name)) for exists in kinds for name in range(1, _HIGHEST_NAME))


def texture_bytes() -> float:
    """Of the top level of every texture in the context."""
    total = 0.0
    for name in filter(GL.glIsTexture, range(1, _HIGHEST_NAME)):
        GL.glBindTexture(GL.GL_TEXTURE_2D, name)
        width, height, *bits = (
            int(GL.glGetTexLevelParameteriv(GL.GL_TEXTURE_2D, 0, getattr(GL, f"GL_TEXTURE_{part}")))
            for part in ("WIDTH", "HEIGHT", "RED_SIZE", "GREEN_SIZE", "BLUE_SIZE", "ALPHA_SIZE")
        )
        total += width * height * sum(bits) / 8
    return total
