"""The unit of cost: one full-screen vignette at 1280x720, timed in turn with the work."""

import os
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

os.environ.setdefault("LP_NUM_THREADS", "2")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import numpy as np
import pygame
from OpenGL import GL
from OpenGL.GL import shaders
from OpenGL.raw.GL.VERSION.GL_2_0 import glVertexAttribPointer

SIZE = (1280, 720)
WARM_UP_ROUNDS = 2
CYCLE = 4


class Cost(NamedTuple):
    median: float
    p99: float

    @classmethod
    def of(cls, frames: Sequence[float], unit: float) -> "Cost":
        """The median is of the means of four frames, since the water steps on only some of them.

        The 99th percentile is of single frames.
        """
        rounds = np.reshape(frames, (-1, CYCLE)).mean(axis=1)
        return cls(float(np.median(rounds)) / unit, float(np.percentile(frames, 99)) / unit)

    def __str__(self) -> str:
        digits = 2 if self.median < 10 else 1
        return f"{self.median:.{digits}f} ({self.p99:.{digits}f})"


def open_window(size: tuple[int, int] = SIZE, *, offscreen: bool = True) -> str:
    """Open an OpenGL 3.3 core context and return the renderer's name."""
    if offscreen:
        os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    pygame.display.init()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 24)
    pygame.display.set_mode(size, pygame.OPENGL | pygame.DOUBLEBUF)
    return f"{GL.glGetString(GL.GL_RENDERER).decode()}, {GL.glGetString(GL.GL_VERSION).decode()}"


def seconds(work: Callable[[], object]) -> float:
    """How long the work takes, the GPU's share included."""
    GL.glFinish()
    start = time.perf_counter()
    work()
    GL.glFinish()
    return time.perf_counter() - start


class Vignette:
    """Needs a current context with a window of at least 1280x720."""

    def __init__(self) -> None:
        self._array = GL.glGenVertexArrays(1)
        GL.glBindVertexArray(self._array)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, GL.glGenBuffers(1))
        GL.glBufferData(GL.GL_ARRAY_BUFFER, np.array([0, 0, 2, 0, 0, 2], np.float32), GL.GL_STATIC_DRAW)
        GL.glEnableVertexAttribArray(0)
        glVertexAttribPointer(0, 2, GL.GL_FLOAT, False, 0, None)
        stages = {".vert": GL.GL_VERTEX_SHADER, ".frag": GL.GL_FRAGMENT_SHADER}
        sources = {stage: Path(__file__).with_suffix(end).read_text() for end, stage in stages.items()}
        self._program = shaders.compileProgram(*map(shaders.compileShader, sources.values(), sources))
        self._texture = GL.glGenTextures(1)
        GL.glBindTexture(GL.GL_TEXTURE_2D, self._texture)
        noise = np.random.default_rng(0).integers(0, 256, (SIZE[1], SIZE[0], 4), np.uint8)
        GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA8, *SIZE, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, noise)
        GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)

    def seconds(self) -> float:
        """Draw it into the window, and return the time that took."""
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
        GL.glViewport(0, 0, *SIZE)
        for capability in (GL.GL_BLEND, GL.GL_DEPTH_TEST, GL.GL_CULL_FACE, GL.GL_SCISSOR_TEST):
            GL.glDisable(capability)
        GL.glUseProgram(self._program)
        GL.glBindVertexArray(self._array)
        GL.glActiveTexture(GL.GL_TEXTURE0)
        GL.glBindTexture(GL.GL_TEXTURE_2D, self._texture)
        return seconds(lambda: GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3))

    def measure(
        self, work: Callable[[], object], *, before: Callable[[], object] = lambda: None, rounds: int = 25
    ) -> Cost:
        """The cost of one call of `work`, in vignettes. `before` runs untimed ahead of each call."""
        units, frames = [], []
        for _ in range(WARM_UP_ROUNDS + rounds):
            units.append(self.seconds())
            for _ in range(CYCLE):
                before()
                frames.append(seconds(work))
        return Cost.of(frames[WARM_UP_ROUNDS * CYCLE :], statistics.median(units[WARM_UP_ROUNDS:]))

    def cost(
        self, work: Callable[[], object], *, before: Callable[[], object] = lambda: None, rounds: int = 24
    ) -> float:
        return self.measure(work, before=before, rounds=rounds).median
