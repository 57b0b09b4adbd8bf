"""The unit of cost: one full-screen vignette at 1280x720, timed in turn with the work."""

import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path

os.environ.setdefault("LP_NUM_THREADS", "2")
os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import numpy as np
import pygame
from OpenGL import GL
from OpenGL.GL import shaders
from OpenGL.raw.GL.VERSION.GL_2_0 import glVertexAttribPointer

SIZE = (1280, 720)
WARM_UP_ROUNDS = 2
CYCLE = 4


def open_window(size: tuple[int, int] = SIZE) -> str:
    """Open an OpenGL 3.3 core context and return the renderer's name."""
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

    def cost(
        self, work: Callable[[], object], *, before: Callable[[], object] = lambda: None, rounds: int = 24
    ) -> float:
        """The cost of one call of `work`, in vignettes. `before` runs untimed ahead of each call.

        A round is the mean of four calls. At 60 frames a second the water's work comes round in four frames,
        two of which have none, and the median of single frames would hide that.
        """
        units, costs = [], []
        for _ in range(WARM_UP_ROUNDS + rounds):
            units.append(self.seconds())
            total = 0.0
            for _ in range(CYCLE):
                before()
                total += seconds(work)
            costs.append(total / CYCLE)
        return statistics.median(costs[WARM_UP_ROUNDS:]) / statistics.median(units[WARM_UP_ROUNDS:])
