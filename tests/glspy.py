"""A library that stands between the plugin and the OpenGL driver, and notes each call that passes."""

import contextlib
import ctypes
from unittest import mock

from OpenGL.platform import PLATFORM

from lensrain.gl.functions import SIGNATURES


class _Library:
    def __init__(self, driver, names):
        self._driver, self._names = driver, names

    def __getattr__(self, name):
        if not name.startswith("gl") or name[2:] not in SIGNATURES:
            return getattr(self._driver, name)
        # Strings pass as addresses, since a callback cannot return one without leaking it.
        types = [ctypes.c_void_p if kind is ctypes.c_char_p else kind for kind in SIGNATURES[name[2:]]]
        prototype = PLATFORM.functionTypeFor(self._driver)(*types)
        real = prototype((name, self._driver))
        setattr(self, name, prototype(lambda *arguments: self._names.append(name[2:]) or real(*arguments)))
        return getattr(self, name)


@contextlib.contextmanager
def recording():
    """The names, without `gl`, of the calls of each rain whose first draw is inside the block."""
    names = []
    with mock.patch.object(PLATFORM, "GL", _Library(PLATFORM.GL, names)):
        yield names
