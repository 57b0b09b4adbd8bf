"""More GL contexts on pygame's window, which pygame itself cannot make. For Linux and Windows."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame


def extra_contexts(shared: Sequence[bool] = (True, False)) -> list[Callable[[], object]]:
    """Functions that each make a context current: the window's, then one more for each flag."""
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else _loaded_sdl())
    for name in ("GetCurrentWindow", "GetCurrentContext", "CreateContext"):
        getattr(sdl, f"SDL_GL_{name}").restype = ctypes.c_void_p
    window, handles = ctypes.c_void_p(sdl.SDL_GL_GetCurrentWindow()), [sdl.SDL_GL_GetCurrentContext()]
    for flag in shared:
        pygame.display.gl_set_attribute(pygame.GL_SHARE_WITH_CURRENT_CONTEXT, flag)
        handles.append(sdl.SDL_GL_CreateContext(window))
    switches: list[Callable[[], object]] = [
        partial(sdl.SDL_GL_MakeCurrent, window, ctypes.c_void_p(one)) for one in handles
    ]
    switches[0]()
    return switches


def _loaded_sdl() -> str:
    return next(
        line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines() if "libSDL2-2" in line
    )
