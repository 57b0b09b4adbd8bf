"""The OpenGL objects that only rain in the world needs. Use them under a draw guard."""

from collections.abc import Sequence

import numpy as np

from ...gl import enums as GL
from ...gl.context import Context
from ...gl.state import transfer_guard
from ...gl.vertices import Vertices
from . import cubemap
from .air_batches import Rows


class CubemapTexture:
    """It is bound to texture unit 0."""

    def __init__(self, context: Context) -> None:
        self._gl = context.gl
        self._uploading = transfer_guard(context)
        self._name = context.create("Texture")
        self._faces: cubemap.Faces | None = None
        self.glint: tuple[float, ...] = ()

    def bind(self, faces: cubemap.Faces) -> None:
        gl = self._gl
        gl.ActiveTexture(GL.TEXTURE0)
        gl.BindTexture(GL.TEXTURE_CUBE_MAP, self._name)
        if faces is self._faces:
            return
        self._faces = None
        with self._uploading:
            for level, halved in enumerate(cubemap.mip_levels(faces)):
                size = halved.shape[1:3]
                for target, face in enumerate(np.ascontiguousarray(halved), GL.TEXTURE_CUBE_MAP_POSITIVE_X):
                    gl.TexImage2D(target, level, GL.RGB16F, *size, 0, GL.RGB, GL.FLOAT, face.ctypes.data)
        gl.TexParameteri(GL.TEXTURE_CUBE_MAP, GL.TEXTURE_MIN_FILTER, GL.LINEAR_MIPMAP_NEAREST)
        for wrap in (GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T):
            gl.TexParameteri(GL.TEXTURE_CUBE_MAP, wrap, GL.CLAMP_TO_EDGE)
        self._faces, self.glint = faces, cubemap.glint(faces)


class Meshes(Vertices):
    """One row of floats for each instance of a grid, whose vertices world/grid.glsl numbers for itself."""

    def __init__(self, context: Context, widths: Sequence[int], grid: tuple[int, int]) -> None:
        super().__init__(context, widths)
        self._vertices = 2 * (grid[0] + 1) * grid[1]
        self._count = 0
        for location in range(len(widths)):
            self._gl.VertexAttribDivisor(location, 1)

    def upload(self, rows: Rows) -> None:
        """Into new storage: the GPU may still read the old."""
        self._count = len(rows)
        self._gl.BindBuffer(GL.ARRAY_BUFFER, self._buffer)
        self._gl.BufferData(GL.ARRAY_BUFFER, rows.nbytes, rows.ctypes.data, GL.STREAM_DRAW)

    def draw(self) -> None:
        self.bind()
        self._gl.DrawArraysInstanced(GL.TRIANGLE_STRIP, 0, self._vertices, self._count)
