"""Rain on the camera lens, for racing games. Importing it imports neither pygame nor OpenGL."""

from .arguments.checks import Quality
from .errors import GLError
from .glass.pane import Pane
from .glass.wiper import Wiper
from .glass_rain import GlassRain
from .lens_rain import LensRain
from .profiles import Profile
from .rain_base import Stages
from .render.opengl.target import RenderTarget
from .snapshots import Snapshot
from .world.rain import WorldRain

__version__ = "0.2.0"
__all__ = [
    "GLError",
    "GlassRain",
    "LensRain",
    "Pane",
    "Profile",
    "Quality",
    "RenderTarget",
    "Snapshot",
    "Stages",
    "Wiper",
    "WorldRain",
]
