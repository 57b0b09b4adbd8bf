"""OpenGL's entry points as bare ctypes functions.

PyOpenGL finds the driver, but its wrappers are not used: they cost up to nine times as much, raise on an
error that the game left pending, and change pixel-store state behind the caller's back.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from ..errors import GLError
from .drivers import current_driver, function_type

GLenum = GLbitfield = GLuint = ctypes.c_uint
GLint = GLsizei = ctypes.c_int
GLintptr = GLsizeiptr = ctypes.c_ssize_t
GLboolean, GLfloat = ctypes.c_ubyte, ctypes.c_float
void, pointer, string = None, ctypes.c_void_p, ctypes.c_char_p

# As in gl.h: the result, then the arguments. A test checks them against PyOpenGL's.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "ActiveTexture": (void, GLenum),
    "AttachShader": (void, GLuint, GLuint),
    "BindAttribLocation": (void, GLuint, GLuint, string),
    "BindBuffer": (void, GLenum, GLuint),
    "BindFramebuffer": (void, GLenum, GLuint),
    "BindSampler": (void, GLuint, GLuint),
    "BindTexture": (void, GLenum, GLuint),
    "BindVertexArray": (void, GLuint),
    "BlendEquationSeparate": (void, GLenum, GLenum),
    "BlendEquationSeparatei": (void, GLuint, GLenum, GLenum),
    "BlendFuncSeparate": (void, GLenum, GLenum, GLenum, GLenum),
    "BlendFuncSeparatei": (void, GLuint, GLenum, GLenum, GLenum, GLenum),
    "BlitFramebuffer": (void, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum),
    "BufferData": (void, GLenum, GLsizeiptr, pointer, GLenum),
    "BufferSubData": (void, GLenum, GLintptr, GLsizeiptr, pointer),
    "CheckFramebufferStatus": (GLenum, GLenum),
    "ClampColor": (void, GLenum, GLenum),
    "Clear": (void, GLbitfield),
    "ClearColor": (void, GLfloat, GLfloat, GLfloat, GLfloat),
    "ClipControl": (void, GLenum, GLenum),
    "ColorMask": (void, GLboolean, GLboolean, GLboolean, GLboolean),
    "ColorMaski": (void, GLuint, GLboolean, GLboolean, GLboolean, GLboolean),
    "CompileShader": (void, GLuint),
    "CopyTexSubImage2D": (void, GLenum, GLint, GLint, GLint, GLint, GLint, GLsizei, GLsizei),
    "CreateProgram": (GLuint,),
    "CreateShader": (GLuint, GLenum),
    "CullFace": (void, GLenum),
    "DeleteBuffers": (void, GLsizei, pointer),
    "DeleteFramebuffers": (void, GLsizei, pointer),
    "DeleteProgram": (void, GLuint),
    "DeleteSamplers": (void, GLsizei, pointer),
    "DeleteShader": (void, GLuint),
    "DeleteTextures": (void, GLsizei, pointer),
    "DeleteVertexArrays": (void, GLsizei, pointer),
    "DepthFunc": (void, GLenum),
    "DepthMask": (void, GLboolean),
    "Disable": (void, GLenum),
    "DisableClientState": (void, GLenum),
    "DisableVertexAttribArray": (void, GLuint),
    "Disablei": (void, GLenum, GLuint),
    "DrawArrays": (void, GLenum, GLint, GLsizei),
    "DrawArraysInstanced": (void, GLenum, GLint, GLsizei, GLsizei),
    "DrawBuffers": (void, GLsizei, pointer),
    "DrawElements": (void, GLenum, GLsizei, GLenum, pointer),
    "Enable": (void, GLenum),
    "EnableVertexAttribArray": (void, GLuint),
    "Enablei": (void, GLenum, GLuint),
    "Flush": (void,),
    "FramebufferTexture2D": (void, GLenum, GLenum, GLenum, GLuint, GLint),
    "FrontFace": (void, GLenum),
    "GenBuffers": (void, GLsizei, pointer),
    "GenFramebuffers": (void, GLsizei, pointer),
    "GenSamplers": (void, GLsizei, pointer),
    "GenTextures": (void, GLsizei, pointer),
    "GenVertexArrays": (void, GLsizei, pointer),
    "GenerateMipmap": (void, GLenum),
    "GetError": (GLenum,),
    "GetFloatv": (void, GLenum, pointer),
    "GetFramebufferAttachmentParameteriv": (void, GLenum, GLenum, GLenum, pointer),
    "GetIntegerv": (void, GLenum, pointer),
    "GetProgramInfoLog": (void, GLuint, GLsizei, pointer, pointer),
    "GetProgramiv": (void, GLuint, GLenum, pointer),
    "GetShaderInfoLog": (void, GLuint, GLsizei, pointer, pointer),
    "GetShaderSource": (void, GLuint, GLsizei, pointer, pointer),
    "GetShaderiv": (void, GLuint, GLenum, pointer),
    "GetString": (string, GLenum),
    "GetStringi": (string, GLenum, GLuint),
    "GetTexLevelParameteriv": (void, GLenum, GLint, GLenum, pointer),
    "GetUniformLocation": (GLint, GLuint, string),
    "IsEnabled": (GLboolean, GLenum),
    "IsProgram": (GLboolean, GLuint),
    "IsShader": (GLboolean, GLuint),
    "IsTexture": (GLboolean, GLuint),
    "IsVertexArray": (GLboolean, GLuint),
    "LinkProgram": (void, GLuint),
    "PixelStorei": (void, GLenum, GLint),
    "PixelTransferf": (void, GLenum, GLfloat),
    "PolygonMode": (void, GLenum, GLenum),
    "PopClientAttrib": (void,),
    "PushClientAttrib": (void, GLbitfield),
    "ReadBuffer": (void, GLenum),
    "ReadPixels": (void, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, pointer),
    "SamplerParameteri": (void, GLuint, GLenum, GLint),
    "ShaderSource": (void, GLuint, GLsizei, pointer, pointer),
    "TexImage2D": (void, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, pointer),
    "TexParameteri": (void, GLenum, GLenum, GLint),
    "TexSubImage2D": (void, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, pointer),
    "Uniform1f": (void, GLint, GLfloat),
    "Uniform1i": (void, GLint, GLint),
    "Uniform2f": (void, GLint, GLfloat, GLfloat),
    "Uniform3f": (void, GLint, GLfloat, GLfloat, GLfloat),
    "Uniform3fv": (void, GLint, GLsizei, pointer),
    "Uniform4f": (void, GLint, GLfloat, GLfloat, GLfloat, GLfloat),
    "Uniform4fv": (void, GLint, GLsizei, pointer),
    "UniformMatrix4fv": (void, GLint, GLsizei, GLboolean, pointer),
    "UseProgram": (void, GLuint),
    "VertexAttribDivisor": (void, GLuint, GLuint),
    "VertexAttribPointer": (void, GLuint, GLint, GLenum, GLboolean, GLsizei, pointer),
    "Viewport": (void, GLint, GLint, GLsizei, GLsizei),
    "ViewportIndexedf": (void, GLuint, GLfloat, GLfloat, GLfloat, GLfloat),
}


def _prototype(result: Any, *arguments: Any) -> Any:
    """ctypes passes a Python int as a C int unasked, in a third of the time that a declared one takes.

    A numpy integer is then refused. 32-bit Windows has a calling convention that needs the declaration.
    """
    if ctypes.sizeof(pointer) == 8 and {GLint, GLuint, GLboolean}.issuperset(arguments):
        return ctypes.CFUNCTYPE(result)
    return function_type(result, *arguments)


class Functions:
    """`gl.Enable(...)` calls glEnable. Keep one for each context: on Windows the addresses differ."""

    def __init__(self) -> None:
        self._driver = driver = current_driver()
        self.callable_now, self.native_context = driver.callable_now, driver.native_context
        self.from_extensions: set[str] = set()  # Functions whose name ends in EXT in this context.

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in SIGNATURES:
            raise AttributeError(name)
        address = self._driver.address_of(f"gl{name}EXT" if name in self.from_extensions else f"gl{name}")
        if not address:
            raise GLError(f"the OpenGL driver lacks gl{name}: update the graphics driver")
        function: Callable[..., Any] = _prototype(*SIGNATURES[name])(address)
        setattr(self, name, function)  # So that later calls do not come through here.
        return function
