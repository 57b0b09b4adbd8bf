"""What SDL knows of the current OpenGL context, and pygame has no function for."""

import ctypes
import functools
import sys


def has_context() -> bool:
    """Whether a context that pygame made is current. It does not import pygame."""
    return "pygame.display" in sys.modules and bool(_library().SDL_GL_GetCurrentContext())


def address_of(function: str) -> int | None:
    address: int | None = _library().SDL_GL_GetProcAddress(function.encode())
    return address


def drawable_size() -> tuple[int, int]:
    """The current context's window in pixels. On a high-DPI screen pygame's sizes are in larger points."""
    width, height = ctypes.c_int(), ctypes.c_int()
    if window := _library().SDL_GL_GetCurrentWindow():
        _library().SDL_GL_GetDrawableSize(ctypes.c_void_p(window), ctypes.byref(width), ctypes.byref(height))
    return width.value, height.value


@functools.cache
def _library() -> ctypes.CDLL:
    """The copy that pygame has loaded. Except on Windows, a look-up in a module searches its libraries."""
    library = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else sys.modules["pygame.display"].__file__)
    for name in ("GetCurrentContext", "GetCurrentWindow", "GetProcAddress"):
        getattr(library, f"SDL_GL_{name}").restype = ctypes.c_void_p
    return library
