"""The rain lab: a wet yard in which to watch WorldRain, at any speed and from any distance."""

from .scene import LabScene

__all__ = ["LabScene"]
