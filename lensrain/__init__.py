"""Rain on the camera lens, for racing games. Importing it imports neither pygame nor OpenGL."""

from .effect import LensRain
from .errors import GLError
from .profiles import Profile
from .render.target import RenderTarget
from .world import WorldRain

__all__ = ["GLError", "LensRain", "Profile", "RenderTarget", "WorldRain"]
