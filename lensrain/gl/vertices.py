"""Vertex buffers, on contexts with and without vertex array objects. Use them under a draw guard."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from . import enums as GL
from .context import Context

_FLOAT_BYTES = 4
_QUAD = np.array([0, 1, 2, 2, 1, 3], np.uint32)
_CORNERS = np.array([-1, -1, 1, -1, -1, 1, 1, 1], np.float32)
_LEAST_QUADS, _SPARE_QUADS = 2048, 128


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
        self._count = self._indexed = 0

    def upload(self, vertices: NDArray[np.float32], count: int | None = None) -> None:
        """Take an array of shape (quads, 4, floats), into new storage: the GPU may still read the old.

        Only the first `count` are drawn.
        """
        gl, packed = self._gl, np.ascontiguousarray(vertices)
        self._count = len(packed) if count is None else count
        if self._count > self._indexed:
            count = max(2 * self._count, _LEAST_QUADS)
            indices = (4 * np.arange(count, dtype=np.uint32))[:, None] + _QUAD
            self.bind()
            gl.BufferData(GL.ELEMENT_ARRAY_BUFFER, indices.nbytes, indices.ctypes.data, GL.STATIC_DRAW)
            self._grown_to(count)
            self._indexed = count
        gl.BindBuffer(GL.ARRAY_BUFFER, self._buffer)
        gl.BufferData(GL.ARRAY_BUFFER, packed.nbytes, packed.ctypes.data, GL.STREAM_DRAW)

    def _grown_to(self, count: int) -> None:
        pass

    def draw(self, which: range | None = None) -> None:
        which = range(self._count) if which is None else which
        if which:
            self.bind()
            self._gl.DrawElements(
                GL.TRIANGLES, len(_QUAD) * len(which), GL.UNSIGNED_INT, which.start * _QUAD.nbytes
            )


class CorneredQuads(Quads):
    """Quads with one more attribute, last, which says which corner a vertex is: -1 or 1, across and along."""

    def __init__(self, context: Context, widths: Sequence[int]) -> None:
        self._corners = context.create("Buffer")
        self._vertices = np.zeros((0, 4, sum(widths)), np.float32)
        super().__init__(context, widths)

    def upload_rows(self, table: NDArray[np.float32], order: NDArray[np.intp]) -> None:
        """A quad for each of these rows. Repeating a row four times costs little, and needs no instancing."""
        # Fresh memory is slow, here and in the driver, so the size changes only in steps.
        count, size = len(order), len(self._vertices)
        if not count <= size <= count + 2 * _SPARE_QUADS:
            self._vertices = np.zeros((count + _SPARE_QUADS, *self._vertices.shape[1:]), np.float32)
        table.take(order.repeat(4).reshape(-1, 4), axis=0, out=self._vertices[:count], mode="clip")
        self.upload(self._vertices, count)

    def _point_attributes(self) -> None:
        super()._point_attributes()
        self._gl.BindBuffer(GL.ARRAY_BUFFER, self._corners)
        self._gl.EnableVertexAttribArray(len(self._widths))
        self._gl.VertexAttribPointer(len(self._widths), 2, GL.FLOAT, False, 0, 0)

    def _grown_to(self, count: int) -> None:
        corners = np.tile(_CORNERS, count)
        self._gl.BindBuffer(GL.ARRAY_BUFFER, self._corners)
        self._gl.BufferData(GL.ARRAY_BUFFER, corners.nbytes, corners.ctypes.data, GL.STATIC_DRAW)
