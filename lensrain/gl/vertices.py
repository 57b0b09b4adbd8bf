"""Vertex buffers, on contexts with and without vertex array objects. Use them under a draw guard."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from . import enums as GL
from .context import Context

_FLOAT_BYTES = 4
_QUAD = np.array([0, 1, 2, 2, 1, 3], np.uint32)
_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], np.float32)
_LEAST_QUADS = 512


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


class FullscreenTriangle(Vertices):
    """One triangle that covers the viewport, for fullscreen.vert."""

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
        self._count = self._capacity = 0

    def upload(self, vertices: NDArray[np.float32]) -> None:
        """Take an array of shape (quads, 4, floats), into new storage: the GPU may still read the old."""
        gl, packed = self._gl, np.ascontiguousarray(vertices)
        self._make_room(len(packed))
        gl.BindBuffer(GL.ARRAY_BUFFER, self._buffer)
        gl.BufferData(GL.ARRAY_BUFFER, packed.nbytes, packed.ctypes.data, GL.STREAM_DRAW)
        self._count = len(packed)

    def draw(self, which: range | None = None) -> None:
        which = range(self._count) if which is None else which
        if which:
            self.bind()
            self._gl.DrawElements(
                GL.TRIANGLES, len(_QUAD) * len(which), GL.UNSIGNED_INT, which.start * _QUAD.nbytes
            )

    def _make_room(self, count: int) -> None:
        if count > self._capacity:
            self._capacity = 0
            # An odd number keeps a quad's corners from sharing one entry of a vertex cache.
            capacity = max(count + count // 2, _LEAST_QUADS) | 1
            self._lay_out(capacity)
            self._capacity = capacity

    def _lay_out(self, capacity: int) -> None:
        self._upload_indices(4 * np.arange(capacity, dtype=np.uint32)[:, None] + _QUAD)

    def _upload_indices(self, indices: NDArray[np.uint32]) -> None:
        self.bind()
        self._gl.BufferData(GL.ELEMENT_ARRAY_BUFFER, indices.nbytes, indices.ctypes.data, GL.STATIC_DRAW)


class CorneredQuads(Quads):
    """Quads whose four vertices share a row of floats. A last attribute tells them apart: -1 or 1, each way.

    The buffer holds all the rows once for each corner. OpenGL 2.1 has no instancing, and software renderers
    are slow at it.
    """

    def __init__(self, context: Context, widths: Sequence[int]) -> None:
        self._corners = context.create("Buffer")
        super().__init__(context, widths)

    def upload(self, vertices: NDArray[np.float32]) -> None:
        """Take a row for each quad, into new storage."""
        gl, rows = self._gl, np.ascontiguousarray(vertices)
        self._make_room(len(rows))
        corner_bytes, address = self._capacity * sum(self._widths) * _FLOAT_BYTES, rows.ctypes.data
        gl.BindBuffer(GL.ARRAY_BUFFER, self._buffer)
        gl.BufferData(GL.ARRAY_BUFFER, len(_CORNERS) * corner_bytes, None, GL.STREAM_DRAW)
        for corner in range(len(_CORNERS)):
            gl.BufferSubData(GL.ARRAY_BUFFER, corner * corner_bytes, rows.nbytes, address)
        self._count = len(rows)

    def _point_attributes(self) -> None:
        super()._point_attributes()
        self._gl.BindBuffer(GL.ARRAY_BUFFER, self._corners)
        self._gl.EnableVertexAttribArray(len(self._widths))
        self._gl.VertexAttribPointer(len(self._widths), 2, GL.FLOAT, False, 0, 0)

    def _lay_out(self, capacity: int) -> None:
        self._upload_indices(np.arange(capacity, dtype=np.uint32)[:, None] + capacity * _QUAD)
        corners = _CORNERS.repeat(capacity, axis=0)
        self._gl.BindBuffer(GL.ARRAY_BUFFER, self._corners)
        self._gl.BufferData(GL.ARRAY_BUFFER, corners.nbytes, corners.ctypes.data, GL.STATIC_DRAW)
