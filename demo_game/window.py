"""The window and its GL context, or the context alone where there is no display."""

import os
import sys
import warnings

import numpy as np
import pygame
from PIL import Image

from lensrain import GLError
from lensrain.tools.live.gl_screen import GLScreen

NO_DISPLAY = ("offscreen", "dummy", "evdev")  # SDL's drivers that show nothing
SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
NEEDS_GL = "the demo needs OpenGL 3.3"
OR_MESA = ", or Mesa (Debian and Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri)"
HIDDEN_SIZE = (16, 16)
# With no GL library, importing PyOpenGL fails in ways that differ by version.
_NO_GL = (pygame.error, ImportError, AttributeError, OSError)


class Window:
    """Headless, it is a framebuffer: a hidden window's own pixels are undefined on Windows and macOS."""

    def __init__(self, size: tuple[int, int], *, headless: bool, depth: bool = True) -> None:
        """Leave out the `depth` buffer where you can: llvmpipe copies far faster into a window with none."""
        self.headless = headless
        self._windowed_size = size
        self._fullscreen = False
        try:
            if headless and sys.platform == "linux":  # elsewhere a hidden window holds the context
                pygame.display.quit()
                os.environ["SDL_VIDEODRIVER"] = "offscreen"
            try:
                self._start(size, depth, es=False)
            except pygame.error:  # A Raspberry Pi stops at OpenGL 3.1, but has ES 3.
                pygame.display.quit()
                self._start(size, depth, es=True)
            from OpenGL import GL

            from . import gl

            if not GL.glGetString(GL.GL_VERSION):  # As under ANGLE.
                raise pygame.error("PyOpenGL cannot reach the context")
        except _NO_GL as error:
            raise GLError(f"{_advice()} [{error}]") from error
        self._gl, self._read_pixels = GL, gl.read_pixels
        self._offscreen = gl.Framebuffer(size, depth=depth) if headless else None
        self._screen = GLScreen()

    def _start(self, size: tuple[int, int], depth: bool, *, es: bool) -> None:
        pygame.display.init()
        profile = pygame.GL_CONTEXT_PROFILE_ES if es else pygame.GL_CONTEXT_PROFILE_CORE
        attributes = {
            pygame.GL_CONTEXT_PROFILE_MASK: profile,
            pygame.GL_CONTEXT_MAJOR_VERSION: 3,
            pygame.GL_CONTEXT_MINOR_VERSION: 0 if es else 3,
            pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG: sys.platform == "darwin",
            pygame.GL_DEPTH_SIZE: 24 if depth else 0,
        }
        for attribute, value in attributes.items():
            pygame.display.gl_set_attribute(attribute, value)
        pygame.display.set_caption("lensrain")
        self._vsync = not self.headless
        if self.headless:
            self._open(HIDDEN_SIZE, pygame.HIDDEN)
        else:
            self._open(size, pygame.RESIZABLE)

    def _open(self, size: tuple[int, int], flags: int) -> None:
        """pygame turns vsync off unless asked for it, and raises if it is asked and the driver has none."""
        flags |= pygame.OPENGL | pygame.DOUBLEBUF
        if self._vsync:
            try:
                with warnings.catch_warnings(action="ignore"):  # or it only warns; the clock caps the rate
                    pygame.display.set_mode(size, flags, vsync=1)
                return
            except pygame.error:
                self._vsync = False  # for good, since each refusal destroys the window
        pygame.display.set_mode(size, flags)

    @property
    def size(self) -> tuple[int, int]:
        """In pixels, of which a high-DPI window has more than its size says."""
        width, height = (self._offscreen or self._screen).size
        return max(width, 1), max(height, 1)

    @property
    def in_software(self) -> bool:
        """Whether the CPU does the drawing."""
        renderer = self._gl.glGetString(self._gl.GL_RENDERER).decode().lower()
        return any(name in renderer for name in SOFTWARE_RENDERERS)

    def use(self) -> None:
        self._gl.glBindFramebuffer(self._gl.GL_FRAMEBUFFER, self._offscreen.name if self._offscreen else 0)
        self._gl.glViewport(0, 0, *self.size)

    def show(self) -> None:
        if not self.headless:
            pygame.display.flip()

    def toggle_fullscreen(self) -> None:
        """At the desktop's own size, so that the monitor keeps its mode."""
        if self._fullscreen:
            for _ in range(2):  # pygame sets the size before it leaves fullscreen, where X11 may ignore it
                self._open(self._windowed_size, pygame.RESIZABLE)
        else:
            self._windowed_size = pygame.display.get_window_size()
            self._open(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        self._fullscreen = not self._fullscreen

    def picture(self) -> Image.Image:
        """What has been drawn since the last `show`."""
        self.use()
        pixels = self._read_pixels(self.size, np.uint8)
        return Image.frombytes("RGB", self.size, pixels.tobytes(), "raw", "RGBX", 0, -1)

    def close(self) -> None:
        pygame.quit()


def _advice() -> str:
    """For when neither context opens. A plain one tells an old driver from a missing one."""
    pygame.display.quit()
    try:
        pygame.display.init()  # which also resets the attributes
        pygame.display.set_mode(HIDDEN_SIZE, pygame.OPENGL | pygame.HIDDEN)
        from OpenGL import GL

        GL.glGetError()  # on OpenGL 2, SDL leaves one of its own
        version, renderer = (GL.glGetString(name).decode() for name in (GL.GL_VERSION, GL.GL_RENDERER))
    except _NO_GL:
        return f"{NEEDS_GL}: install your graphics driver{OR_MESA if sys.platform == 'linux' else ''}"
    finally:
        pygame.display.quit()
    return (
        f"{NEEDS_GL} or OpenGL ES 3.0, and {renderer} gives {version}: update the graphics driver, "
        "or use a newer GPU. LensRain itself needs only 2.1: try `lensrain preview PICTURE`"
    )


def has_display() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in NO_DISPLAY
