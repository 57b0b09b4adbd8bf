"""The little OpenGL 3.3 that the demo needs. Objects that are not closed die with the window's context."""

import ctypes
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL
from OpenGL.raw.GL.VERSION.GL_2_0 import glVertexAttribPointer  # 3.1.10's wrapper fails under EGL
from PIL import Image
from pyglm import glm

from lensrain import GLError

SHADERS = Path(__file__).parent / "shaders"
_QUAD = np.array([[0, 1, 2], [0, 2, 3]])
_VECTORS = {
    GL.GL_FLOAT: (GL.glUniform1fv, 1),
    GL.GL_FLOAT_VEC2: (GL.glUniform2fv, 2),
    GL.GL_FLOAT_VEC3: (GL.glUniform3fv, 3),
    GL.GL_FLOAT_VEC4: (GL.glUniform4fv, 4),
}
_SAMPLERS = {
    GL.GL_SAMPLER_2D: GL.GL_TEXTURE_2D,
    GL.GL_SAMPLER_2D_MULTISAMPLE: GL.GL_TEXTURE_2D_MULTISAMPLE,
    GL.GL_SAMPLER_CUBE: GL.GL_TEXTURE_CUBE_MAP,
}


def _source(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda match: _source(path.parent / match[1]), text)


class Program:
    """Two GLSL files, without `#version`. They may `#include "a neighbour"`; keywords become `#define`s."""

    def __init__(self, vertex: str, fragment: str, folder: Path = SHADERS, **defines: int) -> None:
        head = "#version 330 core\n" + "".join(f"#define {key} {value}\n" for key, value in defines.items())
        self._name = GL.glCreateProgram()
        for kind, file in ((GL.GL_VERTEX_SHADER, vertex), (GL.GL_FRAGMENT_SHADER, fragment)):
            shader = GL.glCreateShader(kind)
            GL.glShaderSource(shader, head + _source(folder / file))
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                raise GLError(f"{file} does not compile: {GL.glGetShaderInfoLog(shader).decode()}")
            GL.glAttachShader(self._name, shader)
            GL.glDeleteShader(shader)
        GL.glLinkProgram(self._name)
        if not GL.glGetProgramiv(self._name, GL.GL_LINK_STATUS):
            raise GLError(
                f"{vertex} and {fragment} do not link: {GL.glGetProgramInfoLog(self._name).decode()}"
            )
        self._uniforms: dict[str, tuple[int, int]] = {}
        self._units: dict[str, int] = {}
        self._held: dict[str, object] = {}
        GL.glUseProgram(self._name)
        for index in range(GL.glGetProgramiv(self._name, GL.GL_ACTIVE_UNIFORMS)):
            raw, _, kind = GL.glGetActiveUniform(self._name, index)
            name = bytes(raw).rstrip(b"\0").decode().removesuffix("[0]")
            self._uniforms[name] = GL.glGetUniformLocation(self._name, name), int(kind)
            if int(kind) in _SAMPLERS:
                self._units[name] = len(self._units)
                GL.glUniform1i(self._uniforms[name][0], self._units[name])

    def use(self, **uniforms: Any) -> None:
        """Bind the program and set uniforms; those it lacks are skipped. A sampler takes a texture's name."""
        GL.glUseProgram(self._name)
        for name in uniforms.keys() & self._uniforms.keys():
            (location, kind), value = self._uniforms[name], uniforms[name]
            if kind in _SAMPLERS:
                GL.glActiveTexture(GL.GL_TEXTURE0 + self._units[name])
                GL.glBindTexture(_SAMPLERS[kind], value)
                continue
            matrix = kind == GL.GL_FLOAT_MAT4
            data = glm.array(value).to_bytes() if matrix else np.array(value, np.float32).tobytes()
            if data == self._held.get(name):  # most never change, and each call through PyOpenGL is dear
                continue
            self._held[name] = data
            if matrix:
                GL.glUniformMatrix4fv(location, len(data) // 64, False, data)
            else:
                upload, width = _VECTORS[kind]
                upload(location, len(data) // (4 * width), data)

    def close(self) -> None:
        GL.glUseProgram(0)
        GL.glDeleteProgram(self._name)


class Texture:
    """An 8-bit RGBA picture; its first row is at v = 0."""

    def __init__(self, pixels: NDArray[np.uint8], *, mipmaps: bool = False, repeat: bool = False) -> None:
        self.name = int(GL.glGenTextures(1))
        self._mipmaps = mipmaps
        self.write(pixels)
        _set_sampling(mipmaps=mipmaps, repeat=repeat)

    def write(self, pixels: NDArray[np.uint8]) -> None:
        self.size = pixels.shape[1], pixels.shape[0]
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.name)
        levels = [np.ascontiguousarray(pixels)]
        # Shrunk here, since a software renderer takes ten times as long over glGenerateMipmap.
        while self._mipmaps and not (levels[-1].shape[0] % 2 or levels[-1].shape[1] % 2):
            levels.append(np.asarray(Image.fromarray(levels[-1]).reduce(2)))
        for level, data in enumerate(levels):
            height, width = data.shape[:2]
            GL.glTexImage2D(
                GL.GL_TEXTURE_2D, level, GL.GL_RGBA8, width, height, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, data
            )
        GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MAX_LEVEL, len(levels) - 1)

    def paste(self, pixels: NDArray[np.uint8], x: int, y: int) -> None:
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.name)
        height, width = pixels.shape[:2]
        GL.glTexSubImage2D(GL.GL_TEXTURE_2D, 0, x, y, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, pixels)

    def grab(self, size: tuple[int, int]) -> None:
        """Become a copy of the bottom left of the bound framebuffer."""
        self.size = size
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.name)
        GL.glCopyTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGB8, 0, 0, *size, 0)

    def close(self) -> None:
        GL.glDeleteTextures([self.name])


def _set_sampling(*, mipmaps: bool, repeat: bool) -> None:
    wrap = GL.GL_REPEAT if repeat else GL.GL_CLAMP_TO_EDGE
    # One mip level, not a blend of two: on a software renderer that halves the cost of a fetch.
    shrink = GL.GL_LINEAR_MIPMAP_NEAREST if mipmaps else GL.GL_LINEAR
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, shrink)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_WRAP_S, wrap)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_WRAP_T, wrap)


class Framebuffer:
    """Textures to draw into: `colour`, and `depth` if asked for."""

    def __init__(
        self, size: tuple[int, int], *, depth: bool = False, hdr: bool = False, samples: int = 0
    ) -> None:
        self.size = size
        self._samples = samples
        self._name = GL.glGenFramebuffers(1)
        self.use()
        self.colour = self._attach(GL.GL_COLOR_ATTACHMENT0, GL.GL_RGBA16F if hdr else GL.GL_RGBA8, GL.GL_RGBA)
        self.depth = 0
        if depth:
            self.depth = self._attach(GL.GL_DEPTH_ATTACHMENT, GL.GL_DEPTH_COMPONENT32F, GL.GL_DEPTH_COMPONENT)
        if GL.glCheckFramebufferStatus(GL.GL_FRAMEBUFFER) != GL.GL_FRAMEBUFFER_COMPLETE:
            raise GLError(
                f"the driver cannot draw at {size[0]}x{size[1]}: try a smaller --size or --quality low"
            )

    def _attach(self, point: int, storage: int, channels: int) -> int:
        name = int(GL.glGenTextures(1))
        kind = GL.GL_TEXTURE_2D_MULTISAMPLE if self._samples else GL.GL_TEXTURE_2D
        GL.glBindTexture(kind, name)
        if self._samples:
            GL.glTexImage2DMultisample(kind, self._samples, storage, *self.size, True)
        else:
            GL.glTexImage2D(kind, 0, storage, *self.size, 0, channels, GL.GL_FLOAT, None)
            _set_sampling(mipmaps=False, repeat=False)
        GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, point, kind, name, 0)
        return name

    def use(self) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._name)
        GL.glViewport(0, 0, *self.size)

    def read(self) -> NDArray[np.uint8]:
        """The colour, bottom row first."""
        self.use()
        pixels = GL.glReadPixels(0, 0, *self.size, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
        return np.frombuffer(pixels, np.uint8).reshape(self.size[1], self.size[0], 4)

    def close(self) -> None:
        GL.glDeleteFramebuffers(1, [self._name])
        GL.glDeleteTextures([self.colour, self.depth])


class Geometry:
    """Indexed triangles. A vertex is a row of floats, cut into attributes 0, 1, ... of the given widths."""

    def __init__(self, widths: Sequence[int], vertices: NDArray[Any], triangles: NDArray[Any]) -> None:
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
        """Draw several runs of triangles in one call."""
        GL.glBindVertexArray(self._array)
        starts = (ctypes.c_void_p * len(firsts))(*(12 * firsts).tolist())
        GL.glMultiDrawElements(
            GL.GL_TRIANGLES, (3 * counts).astype(np.int32), GL.GL_UNSIGNED_INT, starts, len(firsts)
        )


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


def clear(colour: Sequence[float]) -> None:
    set_state()
    GL.glClearColor(*colour)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)


def set_state(*, depth: bool = False, blend: bool = False, cull: bool = False) -> None:
    """Blending is premultiplied, and what is blended writes no depth."""
    switches: Mapping[int, bool] = {GL.GL_DEPTH_TEST: depth, GL.GL_BLEND: blend, GL.GL_CULL_FACE: cull}
    for switch, on in switches.items():
        (GL.glEnable if on else GL.glDisable)(switch)
    GL.glDepthMask(not blend)
    GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
