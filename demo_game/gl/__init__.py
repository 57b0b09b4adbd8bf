"""The little OpenGL 3.3 or ES 3.0 that the demo needs. Objects left open die with the window's context."""

from .api import is_es, read_pixels, upload
from .geometry import Geometry, Quads, unit_square
from .program import SHADERS, Program
from .state import clear, set_state
from .texture import Framebuffer, Texture

__all__ = [
    "SHADERS",
    "Framebuffer",
    "Geometry",
    "Program",
    "Quads",
    "Texture",
    "clear",
    "is_es",
    "read_pixels",
    "set_state",
    "unit_square",
    "upload",
]
