"""Counting the plugin's GL calls and GL memory, and timing its Python apart from the driver."""

import statistics
import time
from collections.abc import Callable
from typing import Any, Self
from unittest import mock

from OpenGL import GL

from lensrain.gl.functions import Functions

from .vignette import CYCLE

# A GPU only queues these, while a software renderer does the work inside them.
_WORK = ("Draw", "Blit", "Clear", "GenerateMipmap", "TexSubImage", "BufferSubData", "BindFramebuffer")
_HIGHEST_NAME = 500


class Recorder:
    """Sees the GL calls of any LensRain whose first draw is inside the `with` block."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._skipping = False
        find = Functions.__getattr__

        def find_and_watch(functions: Functions, name: str) -> Callable[..., Any]:
            function, is_work = find(functions, name), name.startswith(_WORK)

            def watched(*arguments: Any) -> Any:
                self.names.append(name)
                return None if self._skipping and is_work else function(*arguments)

            setattr(functions, name, watched)
            return watched

        self._patch = mock.patch.object(Functions, "__getattr__", find_and_watch)

    def __enter__(self) -> Self:
        self._patch.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._patch.stop()

    def frames(self, frame: Callable[[], object], rounds: int = 50) -> tuple[int, float]:
        """The calls in one frame, and its seconds with the drawing left out. The counting is in the time."""
        self._skipping, times = True, []
        for _ in range(rounds):
            self.names.clear()
            start = time.perf_counter()
            for _ in range(CYCLE):
                frame()
            times.append(time.perf_counter() - start)
        self._skipping = False
        return len(self.names) // CYCLE, statistics.median(times) / CYCLE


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
