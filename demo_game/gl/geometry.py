"""Vertex arrays."""

import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL
from OpenGL.raw.GL.VERSION.GL_2_0 import glVertexAttribPointer  # 3.1.10's wrapper fails under EGL

from .api import is_es

_QUAD = np.array([[0, 1, 2], [0, 2, 3]])


class Geometry:
    """Indexed triangles. A vertex is a row of floats, cut into attributes 0, 1, ... of the given widths."""

    def __init__(self, widths: Sequence[int], vertices: NDArray[Any], triangles: NDArray[Any]) -> None:
        self._es = is_es()
        self._array = GL.glGenVertexArrays(1)
        self._buffer, indices = GL.glGenBuffers(2)
        GL.glBindVertexArray(self._array)
        self.write(vertices)
        for index, width in enumerate(widths):
            GL.glEnableVertexAttribArray(index)
            start = ctypes.c_void_p(4 * sum(widths[:index]))
            glVertexAttribPointer(index, width, GL.GL_FLOAT, False, 4 * sum(widths), start)
        GL.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, indices)
        GL.glBufferData(
            GL.GL_ELEMENT_ARRAY_BUFFER, np.ascontiguousarray(triangles, np.uint32), GL.GL_STATIC_DRAW
        )
        self._count = len(triangles)

    def write(self, vertices: NDArray[Any]) -> None:
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffer)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, np.ascontiguousarray(vertices, np.float32), GL.GL_DYNAMIC_DRAW)

    def draw(self, count: int | None = None) -> None:
        """Draw the first `count` triangles; by default, all."""
        GL.glBindVertexArray(self._array)
        GL.glDrawElements(
            GL.GL_TRIANGLES, 3 * (self._count if count is None else count), GL.GL_UNSIGNED_INT, None
        )

    def draw_runs(self, firsts: NDArray[Any], counts: NDArray[Any]) -> None:
        """Draw several runs of triangles: in one call, except on ES, which has none for it."""
        GL.glBindVertexArray(self._array)
        starts = (ctypes.c_void_p * len(firsts))(*(12 * firsts).tolist())
        lengths = (3 * counts).astype(np.int32)
        if not self._es:
            GL.glMultiDrawElements(GL.GL_TRIANGLES, lengths, GL.GL_UNSIGNED_INT, starts, len(firsts))
            return
        for start, length in zip(starts, lengths.tolist(), strict=True):
            GL.glDrawElements(GL.GL_TRIANGLES, length, GL.GL_UNSIGNED_INT, ctypes.c_void_p(start))


class Quads:
    """Quadrilaterals that are new on every draw."""

    BATCH = 2048

    def __init__(self, widths: Sequence[int]) -> None:
        triangles = 4 * np.arange(self.BATCH)[:, None] + _QUAD.ravel()
        self._geometry = Geometry(widths, np.zeros((4, sum(widths))), triangles.reshape(-1, 3))

    def draw(self, corners: NDArray[Any]) -> None:
        """`corners` holds four vertices for each."""
        for first in range(0, len(corners), self.BATCH):
            batch = corners[first : first + self.BATCH]
            self._geometry.write(batch)
            self._geometry.draw(2 * len(batch))


def unit_square() -> Geometry:
    """Corners (0, 0) to (1, 1), as screen.vert wants them."""
    return Geometry([2], np.array([[0, 0], [1, 0], [1, 1], [0, 1]]), _QUAD)
