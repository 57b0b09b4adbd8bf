"""The game's side of a rendering test: windows, framebuffers and pixels, through PyOpenGL alone."""

import contextlib
import ctypes
import gc
import os

import numpy as np
import OpenGL
import pygame
import pytest

from lensrain import RenderTarget

OpenGL.ERROR_CHECKING = False  # Tests call glGetError themselves, and some leave an error pending on purpose.

from OpenGL import GL  # noqa: E402
from OpenGL.raw.GL.VERSION import GL_1_0 as raw  # noqa: E402 - the wrapped pixel calls fail on ES

SIZE = (640, 360)
LARGER, INSET = (800, 500), (96, 40, *SIZE)  # A frame, and a part of it.
ES = "LENSRAIN_TEST_ES" in os.environ  # Then every window is OpenGL ES 3, as in `.ci/platforms gles`.
if ES:
    GL.glClearDepth = GL.glClearDepthf
KINDS = ("Texture", "Buffer", "Framebuffer", "Renderbuffer", "VertexArray", "Program", "Shader")
_ES_READS = {
    GL.GL_UNSIGNED_BYTE: (GL.GL_UNSIGNED_BYTE, np.uint8),
    GL.GL_UNSIGNED_INT_2_10_10_10_REV: (GL.GL_UNSIGNED_BYTE, np.uint8),
    GL.GL_UNSIGNED_SHORT: (GL.GL_UNSIGNED_SHORT, np.uint16),
}
_ES_VERTEX = """out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}"""
_ES_FRAGMENT = """uniform highp sampler2D picture;
in vec2 uv;
out vec4 colour;
void main() { colour = texture(picture, uv); }"""


def open_window(size=SIZE, *, core=False, es=ES, samples=0, srgb=False, flags=0):
    pygame.display.quit()
    pygame.display.init()
    attributes = {
        pygame.GL_ALPHA_SIZE: 8,
        pygame.GL_DEPTH_SIZE: 24,
        pygame.GL_STENCIL_SIZE: 8,
        pygame.GL_MULTISAMPLEBUFFERS: int(samples > 0),
        pygame.GL_MULTISAMPLESAMPLES: samples,
        pygame.GL_FRAMEBUFFER_SRGB_CAPABLE: int(srgb),
    }
    if es:
        attributes[pygame.GL_CONTEXT_MAJOR_VERSION] = 3
        attributes[pygame.GL_CONTEXT_MINOR_VERSION] = 0
        attributes[pygame.GL_CONTEXT_PROFILE_MASK] = pygame.GL_CONTEXT_PROFILE_ES
    elif core:
        attributes[pygame.GL_CONTEXT_MAJOR_VERSION] = 3
        attributes[pygame.GL_CONTEXT_MINOR_VERSION] = 3
        attributes[pygame.GL_CONTEXT_PROFILE_MASK] = pygame.GL_CONTEXT_PROFILE_CORE
    for attribute, value in attributes.items():
        pygame.display.gl_set_attribute(attribute, value)
    pygame.display.set_mode(size, pygame.OPENGL | pygame.DOUBLEBUF | flags)
    if es:
        GL.glDisable(GL.GL_FRAMEBUFFER_SRGB)  # As it starts on a desktop. Not every ES has the switch.
    GL.glGetError()  # On OpenGL 2, SDL leaves one of its own.


@contextlib.contextmanager
def window(size=SIZE, **options):
    open_window(size, **options)
    try:
        yield
        assert GL.glGetError() == GL.GL_NO_ERROR
    finally:
        pygame.display.quit()


def integer(name):
    return int(np.ravel(GL.glGetIntegerv(name))[0])


def is_es():
    return GL.glGetString(GL.GL_VERSION).startswith(b"OpenGL ES")


def edge_pixels(samples):
    """How many may differ. OpenGL ES cannot switch multisampling off, so two triangles share some pixels."""
    return 30 if ES and samples else 0


def viewport():
    return tuple(int(value) for value in GL.glGetIntegerv(GL.GL_VIEWPORT))


def texture(picture, internal=GL.GL_RGBA8):
    """A texture of a float picture (top row first, RGB or RGBA), with GL's default filters."""
    height, width, channels = picture.shape
    name = int(GL.glGenTextures(1))
    GL.glBindTexture(GL.GL_TEXTURE_2D, name)
    pixels = np.ascontiguousarray(picture[::-1], np.float32)
    layout = GL.GL_RGBA if channels == 4 else GL.GL_RGB
    kind = GL.GL_FLOAT
    if is_es() and internal not in (GL.GL_RGBA16F, GL.GL_RGBA32F):  # It converts nothing on the way.
        kind, pixels = GL.GL_UNSIGNED_BYTE, np.rint(pixels.clip(0, 1) * 255).astype(np.uint8)
    if is_es() and channels == 3:
        opaque = np.full((height, width), 1 if kind == GL.GL_FLOAT else 255, pixels.dtype)
        layout, pixels = GL.GL_RGBA, np.dstack([pixels, opaque])
    raw.glTexImage2D(
        GL.GL_TEXTURE_2D, 0, internal, width, height, 0, layout, kind, pixels.ctypes.data_as(ctypes.c_void_p)
    )
    GL.glBindTexture(GL.GL_TEXTURE_2D, 0)
    return name


def framebuffer(size=SIZE, internal=GL.GL_RGBA8, *, samples=0, buffers=1):
    """Make and bind a framebuffer with depth and stencil, and set the viewport to it."""
    name = int(GL.glGenFramebuffers(1))
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, name)
    colours = [GL.GL_COLOR_ATTACHMENT0 + i for i in range(buffers)]
    formats = dict.fromkeys(colours, internal) | {GL.GL_DEPTH_STENCIL_ATTACHMENT: GL.GL_DEPTH24_STENCIL8}
    for attachment, storage in formats.items():
        buffer = GL.glGenRenderbuffers(1)
        GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
        GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, samples, storage, *size)
        GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, GL.GL_RENDERBUFFER, buffer)
    GL.glDrawBuffers(buffers, colours)
    assert GL.glCheckFramebufferStatus(GL.GL_FRAMEBUFFER) == GL.GL_FRAMEBUFFER_COMPLETE
    GL.glViewport(0, 0, *size)
    return name


def inset_viewport():
    """Bind a larger frame, with a viewport of the usual size that touches none of its edges."""
    framebuffer(LARGER)
    GL.glViewport(*INSET)


def show(picture):
    """Put a float picture into the viewport, as a game's drawing would."""
    name = texture(picture, GL.GL_RGBA32F)
    if is_es() and integer(GL.GL_SAMPLES):  # There a multisampled frame takes no blit.
        _draw(name)
    else:
        _blit(name, *picture.shape[1::-1])
    GL.glDeleteTextures([name])


def _blit(name, width, height):
    x, y, view_width, view_height = viewport()
    reader, before = GL.glGenFramebuffers(1), integer(GL.GL_READ_FRAMEBUFFER_BINDING)
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, reader)
    GL.glFramebufferTexture2D(GL.GL_READ_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, GL.GL_TEXTURE_2D, name, 0)
    corners = (x, y, x + view_width, y + view_height)
    GL.glBlitFramebuffer(0, 0, width, height, *corners, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, before)
    GL.glDeleteFramebuffers(1, [reader])


def _draw(name):
    program = GL.glCreateProgram()
    for stage, body in ((GL.GL_VERTEX_SHADER, _ES_VERTEX), (GL.GL_FRAGMENT_SHADER, _ES_FRAGMENT)):
        shader = GL.glCreateShader(stage)
        GL.glShaderSource(shader, "#version 300 es\nprecision highp float;\n" + body)
        GL.glCompileShader(shader)
        GL.glAttachShader(program, shader)
        GL.glDeleteShader(shader)
    GL.glLinkProgram(program)
    GL.glUseProgram(program)
    GL.glBindTexture(GL.GL_TEXTURE_2D, name)
    for which in (GL.GL_TEXTURE_MIN_FILTER, GL.GL_TEXTURE_MAG_FILTER):
        GL.glTexParameteri(GL.GL_TEXTURE_2D, which, GL.GL_NEAREST)
    GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)
    GL.glUseProgram(0)
    GL.glDeleteProgram(program)


def pixels(rect=None, *, alpha=False):
    """The viewport, or `rect`, of the read framebuffer, as floats with the top row first."""
    x, y, width, height = rect or viewport()
    kind, dtype = GL.GL_FLOAT, np.float32
    if is_es():  # It converts nothing on the way.
        kind, dtype = _ES_READS.get(integer(GL.GL_IMPLEMENTATION_COLOR_READ_TYPE), (kind, dtype))
    read = np.empty((height, width, 4), dtype)
    raw.glReadPixels(x, y, width, height, GL.GL_RGBA, kind, read.ctypes.data_as(ctypes.c_void_p))
    if kind != GL.GL_FLOAT:
        read = read / np.float32(np.iinfo(dtype).max)
    return read[::-1, :, : 4 if alpha else 3]


def live_objects(highest=300):
    """The objects that exist now, by kind and name."""
    return {(kind, name) for kind in KINDS for name in range(1, highest) if getattr(GL, f"glIs{kind}")(name)}


def free_abandoned():
    """Any `close` also frees what dropped instances have left in the current context."""
    RenderTarget().close()


@contextlib.contextmanager
def no_leaks():
    """Fail if the block leaves an object that the test did not make itself, through `GL`."""
    own = set()

    def noting(kind, make):
        def noted(*arguments):
            names = make(*arguments)
            own.update((kind, int(name)) for name in np.ravel(names))
            return names

        return noted

    with pytest.MonkeyPatch.context() as patch:
        for kind in KINDS:
            maker = f"glCreate{kind}" if kind in ("Program", "Shader") else f"glGen{kind}s"
            patch.setattr(GL, maker, noting(kind, getattr(GL, maker)))
        yield
    GL.glUseProgram(0)
    free_abandoned()
    if live_objects() - own:
        gc.collect()
        free_abandoned()
    assert not live_objects() - own


def rained_on(picture, rain):
    show(picture)
    rain.draw()
    return pixels()
