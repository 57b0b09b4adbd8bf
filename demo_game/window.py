"""The window and its GL context, or the context alone where there is no display."""

import os
import sys

import pygame
from PIL import Image

from lensrain import GLError

NO_DISPLAY = ("offscreen", "dummy", "evdev")  # SDL's drivers that show nothing
SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
INSTALL_GL = (
    "the demo needs OpenGL 3.3: install your graphics driver, or Mesa "
    "(Debian and Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri)"
)


class Window:
    def __init__(self, size: tuple[int, int], *, headless: bool, depth: bool = True) -> None:
        """Leave out the `depth` buffer where you can: llvmpipe copies far faster into a window with none."""
        self.headless = headless
        self._windowed_size = size
        self._fullscreen = False
        try:
            if self.headless and sys.platform == "linux":  # elsewhere a hidden window does the job
                pygame.display.quit()
                os.environ["SDL_VIDEODRIVER"] = "offscreen"
            pygame.display.init()
            pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
            pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
            pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
            pygame.display.gl_set_attribute(
                pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, sys.platform == "darwin"
            )
            pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 24 if depth else 0)
            pygame.display.set_caption("lensrain")
            self._open(size, pygame.HIDDEN if self.headless else pygame.RESIZABLE)
            from OpenGL import GL  # with no GL library this fails, in ways that differ by version
        except (pygame.error, ImportError, AttributeError, OSError) as error:
            pygame.display.quit()
            raise GLError(f"{INSTALL_GL} [{error}]") from error
        self._gl = GL

    @staticmethod
    def _open(size: tuple[int, int], flags: int) -> None:
        pygame.display.set_mode(size, pygame.OPENGL | pygame.DOUBLEBUF | flags)

    @property
    def size(self) -> tuple[int, int]:
        width, height = pygame.display.get_window_size()
        return max(width, 1), max(height, 1)

    @property
    def in_software(self) -> bool:
        """Whether the CPU does the drawing."""
        renderer = self._gl.glGetString(self._gl.GL_RENDERER).decode().lower()
        return any(name in renderer for name in SOFTWARE_RENDERERS)

    def use(self) -> None:
        self._gl.glBindFramebuffer(self._gl.GL_FRAMEBUFFER, 0)
        self._gl.glViewport(0, 0, *self.size)

    def toggle_fullscreen(self) -> None:
        """At the desktop's own size, so that the monitor keeps its mode."""
        if self._fullscreen:
            for _ in range(2):  # pygame sets the size before it leaves fullscreen, where X11 may ignore it
                self._open(self._windowed_size, pygame.RESIZABLE)
        else:
            self._windowed_size = self.size
            self._open(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        self._fullscreen = not self._fullscreen

    def picture(self) -> Image.Image:
        """What has been drawn since the last flip."""
        pixels = self._gl.glReadPixels(0, 0, *self.size, self._gl.GL_RGBA, self._gl.GL_UNSIGNED_BYTE)
        return Image.frombytes("RGB", self.size, bytes(pixels), "raw", "RGBX", 0, -1)

    def close(self) -> None:
        pygame.quit()


def has_display() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in NO_DISPLAY
