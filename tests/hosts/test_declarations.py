"""The plugin's own GL constants and signatures agree with PyOpenGL's, which come from Khronos's registry."""

import ctypes
import importlib
import pkgutil

from OpenGL.GL.EXT import framebuffer_sRGB

from lensrain.gl import enums
from lensrain.gl.functions import SIGNATURES

from ..glhost import GL

VERSIONS = [found.name for found in pkgutil.iter_modules(GL.VERSION.__path__) if found.name[-1].isdigit()]


def as_passed(kind):
    """What the calling convention sees of a type. Not its sign: PyOpenGL's GLsizei is unsigned."""
    if kind in (None, ctypes.c_float, ctypes.c_double):
        return kind
    is_integer = getattr(kind, "_type_", None) in list("bBhHiIlLqQ")
    return f"integer of {ctypes.sizeof(kind)} bytes" if is_integer else "pointer"


def test_the_constants_are_pyopengls():
    ours = {f"GL_{name}": value for name, value in vars(enums).items() if name.isupper()}
    theirs = vars(framebuffer_sRGB) | vars(GL)
    assert ours and ours == {name: theirs[name] for name in ours}


def test_the_signatures_are_pyopengls():
    raw = {}
    for version in VERSIONS:
        raw |= vars(importlib.import_module(f"OpenGL.raw.GL.VERSION.{version}"))
    for name, signature in SIGNATURES.items():
        theirs = raw[f"gl{name}"].restype, *raw[f"gl{name}"].argtypes
        assert list(map(as_passed, signature)) == list(map(as_passed, theirs)), name
