"""A library that stands between the plugin and the OpenGL driver, and notes each call that passes."""

import contextlib
import ctypes
from unittest import mock

from OpenGL.platform import PLATFORM

from lensrain.gl.functions import SIGNATURES


class Library:
    """`on_call(name, arguments)` returns the arguments that the driver is to get."""

    def __init__(self, driver, on_call):
        self._driver, self._on_call = driver, on_call

    def __getattr__(self, name):
        if not name.startswith("gl") or name[2:] not in SIGNATURES:
            return getattr(self._driver, name)
        # Strings pass as addresses, since a callback cannot return one without leaking it.
        types = [ctypes.c_void_p if kind is ctypes.c_char_p else kind for kind in SIGNATURES[name[2:]]]
        prototype = PLATFORM.functionTypeFor(self._driver)(*types)
        real = prototype((name, self._driver))
        setattr(self, name, prototype(lambda *arguments: real(*self._on_call(name[2:], arguments))))
        return getattr(self, name)


@contextlib.contextmanager
def recording():
    """The names, without `gl`, of the calls of each rain whose first draw is inside the block."""
    names = []

    def note(name, arguments):
        names.append(name)
        return arguments

    with mock.patch.object(PLATFORM, "GL", Library(PLATFORM.GL, note)):
        yield names
