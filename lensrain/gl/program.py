"""Shader programs, built from the files in shaders/."""

import ctypes
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..errors import GLError
from . import enums as GL
from .context import Context, Version

_PACKAGE = Path(__file__).parent.parent
# Installed, the shaders are inside the package; in a checkout they are beside it.
SHADERS = _PACKAGE / "shaders" if (_PACKAGE / "shaders").is_dir() else _PACKAGE.parent / "shaders"
_GLSL_VERSIONS = {(3, 3): 330, (1, 5): 150, (1, 4): 140, (1, 3): 130, (0, 0): 120}
_LOG_BYTES = 4096

Uniforms = dict[str, float | tuple[float, ...]]


class Program:
    """A vertex and a fragment shader, which get common/prefix.glsl and may `#include "name"`.

    A name is a file's path in shaders/, or a key of `generated`.
    `attributes` take locations and `samplers` take texture units in the order given. Build it under a guard.
    """

    def __init__(
        self,
        context: Context,
        vertex: str,
        fragment: str,
        *,
        attributes: Sequence[str],
        samplers: Sequence[str] = (),
        defines: Sequence[str] = (),
        generated: Mapping[str, str] | None = None,
    ) -> None:
        self._gl = gl = context.gl
        self._locations: dict[str, int] = {}
        self._values: dict[str, float | Sequence[float]] = {}
        self._shared: Uniforms | None = None
        self._arrays: dict[str, NDArray[np.float32]] = {}
        self._setters = (gl.Uniform1f, gl.Uniform2f, gl.Uniform3f, gl.Uniform4f)
        self.name = context.create("Program")
        for stage, file, flag in (
            (GL.VERTEX_SHADER, vertex, "VERTEX"),
            (GL.FRAGMENT_SHADER, fragment, "FRAGMENT"),
        ):
            text = source(context.glsl_version, file, (flag, *defines), generated or {}, es=context.es)
            shader = context.create_shader(stage, text.encode())
            gl.CompileShader(shader)
            self._check("Shader", shader, GL.COMPILE_STATUS, f"shader {file} does not compile")
            gl.AttachShader(self.name, shader)
            context.delete("Shader", shader)
        for location, attribute in enumerate(attributes):
            gl.BindAttribLocation(self.name, location, attribute.encode())
        gl.LinkProgram(self.name)
        self._check("Program", self.name, GL.LINK_STATUS, f"shaders {vertex} and {fragment} do not link")
        self.use()
        for unit, sampler in enumerate(samplers):
            gl.Uniform1i(self.location(sampler), unit)

    def use(self, shared: Uniforms | None = None, /, **uniforms: float | tuple[float, ...]) -> None:
        """Make it current and set float and vector uniforms; those that have not changed cost no GL call.

        `shared` is for many that seldom change. It is compared whole, so never change one that was given.
        """
        self._gl.UseProgram(self.name)
        if shared is not None and shared is not self._shared:
            changed, self._shared = shared != self._shared, None
            if changed:
                self._set(shared)
            self._shared = shared
        self._set(uniforms)

    def _set(self, uniforms: Uniforms) -> None:
        known = self._values
        for name, value in uniforms.items():
            if known.get(name) != value:
                known.pop(name, None)
                components = value if isinstance(value, tuple) else (value,)
                self._setters[len(components) - 1](self.location(name), *components)
                known[name] = value

    def set_vectors(self, uniform: str, vectors: NDArray[np.float32]) -> None:
        """An array of vec4, while it is current. The same array again costs no GL call."""
        if self._arrays.get(uniform) is not vectors:
            self._gl.Uniform4fv(self.location(uniform), len(vectors), vectors.ctypes.data)
            self._arrays[uniform] = vectors

    def location(self, uniform: str) -> int:
        if uniform not in self._locations:
            self._locations[uniform] = self._gl.GetUniformLocation(self.name, uniform.encode())
        return self._locations[uniform]

    def _check(self, kind: str, name: int, status: int, failure: str) -> None:
        succeeded = ctypes.c_int()
        getattr(self._gl, f"Get{kind}iv")(name, status, ctypes.byref(succeeded))
        if not succeeded.value:
            log = ctypes.create_string_buffer(_LOG_BYTES)
            getattr(self._gl, f"Get{kind}InfoLog")(name, _LOG_BYTES, None, log)
            raise GLError(
                f"{failure}; reinstall lensrain, or update the graphics driver, which says: "
                f"{log.value.decode(errors='replace').strip()}"
            )


class Variants:
    """Programs that are built on first use, since a game needs only a few of all the variants."""

    def __init__(
        self, context: Context, samplers: Sequence[str], generated: Mapping[str, str] | None = None
    ) -> None:
        self._build = partial(Program, context, samplers=samplers, generated=generated)
        self._built: dict[tuple[str, ...], Program] = {}

    def get(self, vertex: str, fragment: str, attributes: Iterable[str], *defines: str) -> Program:
        key = vertex, fragment, *defines
        if key not in self._built:
            self._built[key] = self._build(vertex, fragment, attributes=list(attributes), defines=defines)
        return self._built[key]

    def fullscreen(self, fragment: str, *defines: str) -> Program:
        """For drawing a `FullscreenTriangle`."""
        return self.get("common/fullscreen.vert", fragment, ["corner"], *defines)


def source(
    glsl: Version, file: str, defines: Sequence[str], generated: Mapping[str, str], *, es: bool = False
) -> str:
    version = "300 es" if es else next(number for least, number in _GLSL_VERSIONS.items() if glsl >= least)
    header = [f"#version {version}", *(f"#define {name}" for name in defines)]
    return "\n".join([*header, _read("common/prefix.glsl", {}), "#line 1", _read(file, generated)])


def _read(file: str, generated: Mapping[str, str]) -> str:
    if file in generated:
        return generated[file]
    try:
        text = (SHADERS / file).read_text(encoding="utf-8")
    except OSError as error:
        raise GLError(
            f"cannot read shader {SHADERS / file} ({error.strerror}): reinstall lensrain"
        ) from error
    return re.sub(r'^#include "(.+)"$', lambda found: _read(found[1], generated), text, flags=re.MULTILINE)
