"""Where the addresses of OpenGL's functions come from."""

import ctypes
import os
import sys
from typing import Any, Protocol

from ..errors import GLError
from . import enums as GL
from . import sdl

_SDL_DRIVER = "SDL_VIDEODRIVER"


class Driver(Protocol):
    def address_of(self, function: str) -> int | None: ...

    def native_context(self) -> object:
        """The window system's handle of the current context."""

    def callable_now(self) -> bool:
        """False where a call would crash."""


def current_driver() -> Driver:
    """The system's, unless pygame has a context that it knows nothing of."""
    try:
        system = _System()
    except GLError:
        if not sdl.has_context():
            raise
        return _LoadedBySDL()
    return _LoadedBySDL() if not system.has_context() and sdl.has_context() else system


def function_type(*signature: Any) -> Any:
    if sys.platform == "win32":
        return ctypes.WINFUNCTYPE(*signature)
    return ctypes.CFUNCTYPE(*signature)


class _System:
    """The system's OpenGL library, as PyOpenGL finds it."""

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

    def address_of(self, function: str) -> int | None:
        try:
            address = getattr(self._library, function)
        except AttributeError:
            address = self._platform.getExtensionProcedure(function.encode())
        return ctypes.cast(address, ctypes.c_void_p).value

    def native_context(self) -> object:
        """PyOpenGL 3 may not know it on Linux."""
        return ctypes.cast(self._platform.GetCurrentContext(), ctypes.c_void_p).value

    def callable_now(self) -> bool:
        """With no context Linux ignores a call; macOS and Windows may not."""
        return sys.platform not in ("darwin", "win32") or bool(self._platform.GetCurrentContext())

    def has_context(self) -> bool:
        get_string = function_type(ctypes.c_char_p, ctypes.c_uint)(self.address_of("glGetString"))
        return self.callable_now() and bool(get_string(GL.VERSION))


class _LoadedBySDL:
    """An OpenGL ES library such as ANGLE. SDL unloads it with the last window, and may load it elsewhere."""

    def __init__(self) -> None:
        self._landmark = sdl.address_of("glGetString")

    def address_of(self, function: str) -> int | None:
        return sdl.address_of(function)

    def native_context(self) -> object:
        return None  # Only a context with no vertex array objects is asked, and OpenGL ES 3 has them.

    def callable_now(self) -> bool:
        return sdl.has_context() and sdl.address_of("glGetString") == self._landmark
