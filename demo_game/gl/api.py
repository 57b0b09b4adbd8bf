"""What differs between OpenGL 3.3 and OpenGL ES 3.0."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL

# PyOpenGL's wrappers of these set pixel-store state that ES lacks.
from OpenGL.raw.GL.VERSION.GL_1_0 import glReadPixels, glTexImage2D
from OpenGL.raw.GL.VERSION.GL_1_1 import glTexSubImage2D

_TYPES = {"uint8": GL.GL_UNSIGNED_BYTE, "float32": GL.GL_FLOAT}


def is_es() -> bool:
    return bytes(GL.glGetString(GL.GL_VERSION)).startswith(b"OpenGL ES")


def reserve(storage: int, size: tuple[int, int], channels: int, kind: int) -> None:
    """Storage for the bound 2D texture. On ES `channels` and `kind` must be those that go with it."""
    glTexImage2D(GL.GL_TEXTURE_2D, 0, storage, *size, 0, channels, kind, None)


def upload(target: int, level: int, storage: int, rgba: NDArray[Any]) -> None:
    packed = np.ascontiguousarray(rgba)
    height, width = packed.shape[:2]
    glTexImage2D(
        target, level, storage, width, height, 0, GL.GL_RGBA, _TYPES[packed.dtype.name], _address(packed)
    )


def upload_part(rgba: NDArray[np.uint8], x: int, y: int) -> None:
    packed = np.ascontiguousarray(rgba)
    height, width = packed.shape[:2]
    glTexSubImage2D(
        GL.GL_TEXTURE_2D, 0, x, y, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, _address(packed)
    )


def read_pixels(size: tuple[int, int], dtype: type[np.uint8 | np.float32]) -> NDArray[Any]:
    """RGBA, bottom row first, from a framebuffer of bytes or of floats."""
    rgba = np.empty((size[1], size[0], 4), dtype)
    glReadPixels(0, 0, *size, GL.GL_RGBA, _TYPES[rgba.dtype.name], _address(rgba))
    return rgba


def _address(pixels: NDArray[Any]) -> ctypes.c_void_p:
    return pixels.ctypes.data_as(ctypes.c_void_p)
