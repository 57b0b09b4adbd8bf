"""Shader programs."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from OpenGL import GL
from pyglm import glm

from lensrain import GLError

from .api import is_es

SHADERS = Path(__file__).parent.parent / "shaders"
DESKTOP_HEAD = "#version 330 core\n"
ES_HEAD = """#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp samplerCube;
"""
_VECTORS = {
    GL.GL_FLOAT: (GL.glUniform1fv, 1),
    GL.GL_FLOAT_VEC2: (GL.glUniform2fv, 2),
    GL.GL_FLOAT_VEC3: (GL.glUniform3fv, 3),
    GL.GL_FLOAT_VEC4: (GL.glUniform4fv, 4),
}
_SAMPLERS = {
    GL.GL_SAMPLER_2D: GL.GL_TEXTURE_2D,
    GL.GL_SAMPLER_CUBE: GL.GL_TEXTURE_CUBE_MAP,
}


def read_source(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda match: read_source(path.parent / match[1]), text)


def _upload(location: int, kind: int, data: bytes) -> None:
    if kind == GL.GL_FLOAT_MAT4:
        GL.glUniformMatrix4fv(location, len(data) // glm.sizeof(glm.mat4), False, data)
    else:
        upload, width = _VECTORS[kind]
        upload(location, len(data) // (4 * width), data)


class Program:
    """Two GLSL files, without `#version`. They may `#include "a neighbour"`; keywords become `#define`s."""

    def __init__(self, vertex: str, fragment: str, folder: Path = SHADERS, **defines: int) -> None:
        head = ES_HEAD if is_es() else DESKTOP_HEAD
        head += "".join(f"#define {key} {value}\n" for key, value in defines.items())
        self._name = GL.glCreateProgram()
        for kind, file in ((GL.GL_VERTEX_SHADER, vertex), (GL.GL_FRAGMENT_SHADER, fragment)):
            shader = GL.glCreateShader(kind)
            GL.glShaderSource(shader, head + read_source(folder / file))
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
        self._held: dict[str, bytes] = {}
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
            data = (
                glm.array(value).to_bytes()
                if kind == GL.GL_FLOAT_MAT4
                else np.array(value, np.float32).tobytes()
            )
            if data != self._held.get(name):  # most never change, and each call through PyOpenGL is slow
                self._held[name] = data
                _upload(location, kind, data)

    def close(self) -> None:
        GL.glUseProgram(0)
        GL.glDeleteProgram(self._name)
