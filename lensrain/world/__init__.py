"""Rain that falls through a 3D scene, after "Rain It In". Only renderer.py and gl_objects.py use OpenGL."""

from .rain import WorldRain

__all__ = ["WorldRain"]
