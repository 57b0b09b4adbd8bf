"""Vertex buffers, on contexts with and without vertex array objects. Use them under a draw guard."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from . import enums as GL
from .context import Context

_FLOAT_BYTES = 4
_QUAD = np.array([0, 1, 2, 2, 1, 3], np.uint32)
_LEAST_QUADS = 2048


class Vertices:
    """Interleaved floats. `widths` gives each attribute's number of components, in order of location."""

    def __init__(self, context: Context, widths: Sequence[int]) -> None:
        self._gl = context.gl
        self._widths = widths
        self._buffer = context.create("Buffer")
        self._indices = context.create("Buffer")
        self._array = context.create("VertexArray") if context.has_vertex_arrays else 0
        if self._array:
            self._gl.BindVertexArray(self._array)
            self._point_attributes()

    def bind(self) -> None:
        if self._array:
            self._gl.BindVertexArray(self._array)
        else:
            self._point_attributes()

    def _point_attributes(self) -> None:
        gl, offset = self._gl, 0
        gl.BindBuffer(GL.ARRAY_BUFFER, self._buffer)
        gl.BindBuffer(GL.ELEMENT_ARRAY_BUFFER, self._indices)
        for location, width in enumerate(self._widths):
            gl.EnableVertexAttribArray(location)
            gl.VertexAttribPointer(location, width, GL.FLOAT, False, sum(self._widths) * _FLOAT_BYTES, offset)
            offset += width * _FLOAT_BYTES


class Cover(Vertices):
    """One triangle that covers the viewport, for cover.vert."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, (2,))
        corners = np.array([0, 0, 2, 0, 0, 2], np.float32)
        self._gl.BindBuffer(GL.ARRAY_BUFFER, self._buffer)
        self._gl.BufferData(GL.ARRAY_BUFFER, corners.nbytes, corners.ctypes.data, GL.STATIC_DRAW)

    def draw(self) -> None:
        self.bind()
        self._gl.DrawArrays(GL.TRIANGLES, 0, 3)


class Quads(Vertices):
    """Quads that change every frame: four vertices each, in the order of a triangle strip."""

    def __init__(self, context: Context, widths: Sequence[int]) -> None:
        super().__init__(context, widths)
        self._count = 0
        self._reserve(_LEAST_QUADS)

    def upload(self, vertices: NDArray[np.float32]) -> None:
        """Take an array of shape (quads, 4, floats). Buffers only grow, so a steady frame allocates none."""
        packed = np.ascontiguousarray(vertices)
        self._count = len(packed)
        if self._count > self._capacity:
            self._reserve(2 * self._count)
        self._gl.BindBuffer(GL.ARRAY_BUFFER, self._buffer)
        self._gl.BufferSubData(GL.ARRAY_BUFFER, 0, packed.nbytes, packed.ctypes.data)

    def _reserve(self, quads: int) -> None:
        gl, self._capacity = self._gl, quads
        indices = (4 * np.arange(quads, dtype=np.uint32))[:, None] + _QUAD
        self.bind()
        gl.BindBuffer(GL.ARRAY_BUFFER, self._buffer)
        gl.BufferData(GL.ARRAY_BUFFER, quads * 4 * sum(self._widths) * _FLOAT_BYTES, None, GL.STREAM_DRAW)
        gl.BufferData(GL.ELEMENT_ARRAY_BUFFER, indices.nbytes, indices.ctypes.data, GL.STATIC_DRAW)

    def draw(self) -> None:
        self.bind()
        self._gl.DrawElements(GL.TRIANGLES, len(_QUAD) * self._count, GL.UNSIGNED_INT, None)
