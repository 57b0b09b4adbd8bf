"""The current OpenGL context: what it can do, whether it still lives, and which objects in it are ours."""

import ctypes
import re
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from ..errors import GLError
from . import enums as GL
from .functions import Functions

Version = tuple[int, int]
Call = tuple[Callable[..., object], tuple[Any, ...]]

# For `Context.has`, which takes each version of OpenGL ES as the name of an extension.
ES_3_0, ES_3_1, ES_3_2 = "ES_VERSION_3_0", "ES_VERSION_3_1", "ES_VERSION_3_2"

_ES_VERSIONS = {ES_3_0: (3, 0), ES_3_1: (3, 1), ES_3_2: (3, 2)}
_ES_EXTENSION_FUNCTIONS = {
    "EXT_clip_control": ("ClipControl",),
    "EXT_draw_buffers_indexed": (
        "Enablei",
        "Disablei",
        "ColorMaski",
        "BlendFuncSeparatei",
        "BlendEquationSeparatei",
    ),
}
_UNSHARED = ("Framebuffer", "VertexArray")


class Context:
    """One user's hold on the context that is current now.

    `user` names it in errors, and `minimum` is the oldest desktop OpenGL that will do.
    """

    def __init__(self, user: str, minimum: Version = (2, 1)) -> None:
        self.gl = gl = Functions()
        self._integers = (ctypes.c_int * 4)()
        described = gl.GetString(GL.VERSION) if gl.callable_now() else None
        if not described:
            raise GLError(
                f"{user} found no OpenGL context on this thread: "
                "call pygame.display.set_mode(size, pygame.OPENGL | pygame.DOUBLEBUF) first"
            )
        self.version = _version_in(described)
        self.es = described.startswith(b"OpenGL ES")
        if self.version < ((3, 0) if self.es else minimum):
            needed = "OpenGL ES 3.0" if self.es else f"desktop OpenGL {minimum[0]}.{minimum[1]}"
            raise GLError(
                f"{user} needs {needed} or later, and this context is {described.decode(errors='replace')}: "
                "ask for a newer one, such as OpenGL ES 3.0 on a Raspberry Pi 4, with "
                "pygame.display.gl_set_attribute, or update the graphics driver"
            )
        self.glsl_version = _version_in(gl.GetString(GL.SHADING_LANGUAGE_VERSION))
        self._extensions = self._list_extensions()
        if self.es:
            self._extensions |= {
                f"GL_{name}" for name, since in _ES_VERSIONS.items() if self.version >= since
            }
            for extension in filter(self.has_extension, _ES_EXTENSION_FUNCTIONS):
                gl.from_extensions.update(_ES_EXTENSION_FUNCTIONS[extension])
        if not self.has((3, 0), "ARB_framebuffer_object", ES_3_0):
            raise GLError(
                f"{user} needs OpenGL 3.0, or GL_ARB_framebuffer_object: update the graphics driver"
            )
        self.is_llvmpipe = gl.GetString(GL.RENDERER).startswith(b"llvmpipe")
        self.fixed_function = self._has_fixed_function()
        self.has_vertex_arrays = self.has((3, 0), "ARB_vertex_array_object", ES_3_0)
        self.has_float_textures = self.has((3, 0), "ARB_texture_float", ES_3_0)
        self.has_srgb_switch = self.has(
            (3, 0), "ARB_framebuffer_sRGB", "EXT_framebuffer_sRGB", "EXT_sRGB_write_control"
        )
        self.has_clip_control = self.has((4, 5), "ARB_clip_control", "EXT_clip_control")
        self.usable_formats = {GL.RGBA8: True}  # formats.py adds to it.
        self.max_texture_size = self.integer(GL.MAX_TEXTURE_SIZE)
        self.max_attributes = self.integer(GL.MAX_VERTEX_ATTRIBS)
        self.max_draw_buffers = self.integer(GL.MAX_DRAW_BUFFERS)

        # The plain setters change every draw buffer or viewport, so set only the first where there are more.
        per_buffer = self.has((3, 0), ES_3_2, "EXT_draw_buffers_indexed")
        per_buffer_blend = self.has((4, 0), ES_3_2, "EXT_draw_buffers_indexed")
        self.set_colour_mask = partial(gl.ColorMaski, 0) if per_buffer else gl.ColorMask
        self.set_blend_function = (
            partial(gl.BlendFuncSeparatei, 0) if per_buffer_blend else gl.BlendFuncSeparate
        )
        self.set_blend_equation = (
            partial(gl.BlendEquationSeparatei, 0) if per_buffer_blend else gl.BlendEquationSeparate
        )
        self.set_viewport = partial(gl.ViewportIndexedf, 0) if self.has((4, 1)) else gl.Viewport
        self._indexed_switches = {GL.BLEND: per_buffer, GL.SCISSOR_TEST: self.has((4, 1))}

        # Before code under a draw guard changes state that no guard reads, it lists here how to undo that.
        self.to_undo: list[Call] = []
        self._owned: set[tuple[str, int]] = set()
        self._token = secrets.token_hex(16).encode()
        self._token_read = ctypes.create_string_buffer(len(self._token) + 1)
        self._token_holder = self.create_shader(GL.VERTEX_SHADER, self._token)
        self._witness = self._make_witness() if self.has_vertex_arrays else (0, 0)
        self._handle = None if self.has_vertex_arrays else gl.native_context()

    def has(self, version: Version, *extensions: str) -> bool:
        """Whether it is desktop OpenGL of this version or later, or has one of these extensions."""
        return (not self.es and self.version >= version) or any(map(self.has_extension, extensions))

    def has_extension(self, name: str) -> bool:
        return f"GL_{name}" in self._extensions

    def integer(self, name: int) -> int:
        """0 if the context refuses the query."""
        self._integers[0] = 0
        self.gl.GetIntegerv(name, self._integers)
        return int(self._integers[0])

    def viewport(self) -> tuple[int, int, int, int]:
        self.gl.GetIntegerv(GL.VIEWPORT, self._integers)
        x, y, width, height = self._integers
        return x, y, width, height

    def switch(self, capability: int, on: bool) -> None:
        """glEnable or glDisable, for the first draw buffer or viewport alone."""
        function, arguments = self.switching(capability, on)
        function(*arguments)

    def switching(self, capability: int, on: bool) -> Call:
        """The call that `switch` makes."""
        if self._indexed_switches.get(capability):
            return self.gl.Enablei if on else self.gl.Disablei, (capability, 0)
        return self.gl.Enable if on else self.gl.Disable, (capability,)

    def is_current(self) -> bool:
        """False in any other context, even one that shares objects with this one.

        A vertex array is never shared, so one that holds a buffer of ours proves which context this is. The
        native handle is the second best, since a new context may get that of a lost one.
        """
        if not self._shares_objects():
            return False
        if not self.has_vertex_arrays:
            return self.gl.native_context() == self._handle
        array, buffer = self._witness
        if not self.gl.IsVertexArray(array):
            return False
        return self._in_vertex_array(array, self.integer, GL.ELEMENT_ARRAY_BUFFER_BINDING) == buffer

    def create(self, kind: str) -> int:
        """A new Texture, Buffer, Program or the like, which `close` will delete."""
        name = ctypes.c_uint()
        if kind == "Program":
            name.value = self.gl.CreateProgram()
        else:
            getattr(self.gl, f"Gen{kind}s")(1, ctypes.byref(name))
        self._owned.add((kind, name.value))
        return name.value

    def create_shader(self, stage: int, source: bytes) -> int:
        name: int = self.gl.CreateShader(stage)
        self._owned.add(("Shader", name))
        self.gl.ShaderSource(name, 1, (ctypes.c_char_p * 1)(source), None)
        return name

    def delete(self, kind: str, name: int) -> None:
        self._owned.remove((kind, name))
        if kind in ("Program", "Shader"):
            getattr(self.gl, f"Delete{kind}")(name)
        else:
            getattr(self.gl, f"Delete{kind}s")(1, ctypes.byref(ctypes.c_uint(name)))

    def close(self) -> bool:
        """Delete what can be deleted from the current context, and return whether that was everything.

        In any other context the same names may be the game's.
        """
        if not (self._owned and self._shares_objects()):
            return not self._owned
        proof = {("Shader", self._token_holder), ("Buffer", self._witness[1])}
        current = self.is_current()
        for kind, name in sorted(self._owned, key=proof.__contains__):
            if current or (kind not in _UNSHARED and (kind, name) not in proof):
                self.delete(kind, name)
        return current

    def _shares_objects(self) -> bool:
        """A new context hands out the same names again, so ask for a shader that holds our token."""
        if not (self.gl.callable_now() and self.gl.IsShader(self._token_holder)):
            return False
        source = self._token_read
        source.value = b""
        self.gl.GetShaderSource(self._token_holder, len(source), None, source)
        return source.value == self._token

    def _make_witness(self) -> tuple[int, int]:
        array, buffer = self.create("VertexArray"), self.create("Buffer")
        self._in_vertex_array(array, self.gl.BindBuffer, GL.ELEMENT_ARRAY_BUFFER, buffer)
        return array, buffer

    def _in_vertex_array(self, array: int, function: Callable[..., object], *arguments: int) -> object:
        games = self.integer(GL.VERTEX_ARRAY_BINDING)
        try:
            self.gl.BindVertexArray(array)
            result = function(*arguments)
            self.gl.BindVertexArray(games)
        except BaseException:  # An interrupt may come inside a `finally`, and skip it.
            self.gl.BindVertexArray(games)
            raise
        return result

    def _list_extensions(self) -> set[str]:
        if self.version < (3, 0):
            return set(self.gl.GetString(GL.EXTENSIONS).decode().split())
        return {self.gl.GetStringi(GL.EXTENSIONS, i).decode() for i in range(self.integer(GL.NUM_EXTENSIONS))}

    def _has_fixed_function(self) -> bool:
        if self.es:
            return False
        if self.version >= (3, 0) and self.integer(GL.CONTEXT_FLAGS) & GL.CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT:
            return False
        if self.version >= (3, 2):
            return not self.integer(GL.CONTEXT_PROFILE_MASK) & GL.CONTEXT_CORE_PROFILE_BIT
        return self.version < (3, 1) or self.has_extension("ARB_compatibility")


def _version_in(text: bytes | None) -> Version:
    found = re.search(rb"(\d+)\.(\d)", text or b"")
    return (int(found[1]), int(found[2])) if found else (0, 0)
