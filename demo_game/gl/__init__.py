"""The little OpenGL 3.3 that the demo needs. Objects that are not closed die with the window's context."""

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
    "set_state",
    "unit_square",
]
