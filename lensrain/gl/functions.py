"""OpenGL's entry points as bare ctypes functions.

PyOpenGL finds the driver, but its wrappers are not used: they cost up to nine times as much, raise on an
error that the game left pending, and change pixel-store state behind the caller's back.
"""

import ctypes
import os
import sys
from collections.abc import Callable
from typing import Any

from ..errors import GLError

_SDL_DRIVER = "SDL_VIDEODRIVER"
_TYPES: dict[str, Any] = {
    "v": None,
    "b": ctypes.c_ubyte,
    "i": ctypes.c_int,
    "u": ctypes.c_uint,
    "f": ctypes.c_float,
    "n": ctypes.c_ssize_t,
    "p": ctypes.c_void_p,
    "s": ctypes.c_char_p,
}

# The result, a colon, then the arguments, in the letters of _TYPES.
_SIGNATURES = {
    "ActiveTexture": "v:u",
    "AttachShader": "v:uu",
    "BindAttribLocation": "v:uus",
    "BindBuffer": "v:uu",
    "BindFramebuffer": "v:uu",
    "BindSampler": "v:uu",
    "BindTexture": "v:uu",
    "BindVertexArray": "v:u",
    "BlendEquationSeparate": "v:uu",
    "BlendEquationSeparatei": "v:uuu",
    "BlendFuncSeparate": "v:uuuu",
    "BlendFuncSeparatei": "v:uuuuu",
    "BlitFramebuffer": "v:iiiiiiiiuu",
    "BufferData": "v:unpu",
    "CheckFramebufferStatus": "u:u",
    "ClampColor": "v:uu",
    "Clear": "v:u",
    "ClearColor": "v:ffff",
    "ClipControl": "v:uu",
    "ColorMask": "v:bbbb",
    "ColorMaski": "v:ubbbb",
    "CompileShader": "v:u",
    "CreateProgram": "u:",
    "CreateShader": "u:u",
    "CullFace": "v:u",
    "DeleteBuffers": "v:ip",
    "DeleteFramebuffers": "v:ip",
    "DeleteProgram": "v:u",
    "DeleteShader": "v:u",
    "DeleteTextures": "v:ip",
    "DeleteVertexArrays": "v:ip",
    "DepthFunc": "v:u",
    "DepthMask": "v:b",
    "Disable": "v:u",
    "DisableClientState": "v:u",
    "DisableVertexAttribArray": "v:u",
    "Disablei": "v:uu",
    "DrawArrays": "v:uii",
    "DrawArraysInstanced": "v:uiii",
    "DrawBuffers": "v:ip",
    "DrawElements": "v:uiup",
    "Enable": "v:u",
    "EnableVertexAttribArray": "v:u",
    "Enablei": "v:uu",
    "Flush": "v:",
    "FramebufferTexture2D": "v:uuuui",
    "FrontFace": "v:u",
    "GenBuffers": "v:ip",
    "GenFramebuffers": "v:ip",
    "GenTextures": "v:ip",
    "GenVertexArrays": "v:ip",
    "GenerateMipmap": "v:u",
    "GetError": "u:",
    "GetFloatv": "v:up",
    "GetFramebufferAttachmentParameteriv": "v:uuup",
    "GetIntegerv": "v:up",
    "GetProgramInfoLog": "v:uipp",
    "GetProgramiv": "v:uup",
    "GetShaderInfoLog": "v:uipp",
    "GetShaderSource": "v:uipp",
    "GetShaderiv": "v:uup",
    "GetString": "s:u",
    "GetStringi": "s:uu",
    "GetTexImage": "v:uiuup",
    "GetTexLevelParameteriv": "v:uiup",
    "GetUniformLocation": "i:us",
    "IsEnabled": "b:u",
    "IsProgram": "b:u",
    "IsShader": "b:u",
    "IsTexture": "b:u",
    "IsVertexArray": "b:u",
    "LinkProgram": "v:u",
    "PixelStorei": "v:ui",
    "PixelTransferf": "v:uf",
    "PolygonMode": "v:uu",
    "PopClientAttrib": "v:",
    "PushClientAttrib": "v:u",
    "ReadBuffer": "v:u",
    "ShaderSource": "v:uipp",
    "TexImage2D": "v:uiiiiiuup",
    "TexParameteri": "v:uui",
    "TexSubImage2D": "v:uiiiiiuup",
    "Uniform1f": "v:if",
    "Uniform1i": "v:ii",
    "Uniform2f": "v:iff",
    "Uniform3f": "v:ifff",
    "Uniform3fv": "v:iip",
    "Uniform4f": "v:iffff",
    "UniformMatrix4fv": "v:iibp",
    "UseProgram": "v:u",
    "VertexAttribDivisor": "v:uu",
    "VertexAttribPointer": "v:uiubip",
    "Viewport": "v:iiii",
    "ViewportIndexedf": "v:uffff",
}


class Functions:
    """`gl.Enable(...)` calls glEnable. Keep one for each context: on Windows the addresses differ."""

    def __init__(self) -> None:
        had_driver = _SDL_DRIVER in os.environ
        try:
            # Late, because importing any of PyOpenGL fixes flags that the game may still want to set.
            from OpenGL.platform import PLATFORM

            self._library = PLATFORM.GL
        except (ImportError, OSError, AttributeError):
            self._library = None
        if not had_driver:  # Under Wayland that import sets it, which would move an X11 game's next window.
            os.environ.pop(_SDL_DRIVER, None)
        if self._library is None:
            raise GLError(
                "cannot load OpenGL: install PyOpenGL and a graphics driver "
                "(on Debian or Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri)"
            )
        self._platform = PLATFORM

    def native_context(self) -> object:
        """The window system's handle of the current context. PyOpenGL 3 may not know it on Linux."""
        return ctypes.cast(self._platform.GetCurrentContext(), ctypes.c_void_p).value

    def callable_now(self) -> bool:
        """False where a call would crash. With no context Linux ignores a call; macOS and Windows may not."""
        return sys.platform not in ("darwin", "win32") or bool(self._platform.GetCurrentContext())

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in _SIGNATURES:
            raise AttributeError(name)
        try:
            address = ctypes.cast(getattr(self._library, f"gl{name}"), ctypes.c_void_p).value
        except AttributeError:
            address = self._platform.getExtensionProcedure(f"gl{name}".encode())
        if not address:
            raise GLError(f"the OpenGL driver lacks gl{name}: update the graphics driver")
        prototype = self._platform.functionTypeFor(self._library)
        function: Callable[..., Any] = prototype(*(_TYPES[c] for c in _SIGNATURES[name] if c != ":"))(address)
        setattr(self, name, function)
        return function
