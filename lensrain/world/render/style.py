"""How the rain is to look: the game's options as the drawing takes them, and what each quality draws."""

from typing import NamedTuple

from ..simulation.physics import Reals
from .cubemap import Faces


class WorldQuality(NamedTuple):
    share: float  # of the drops, splashes and ripples that are drawn
    mesh_pixels: float  # a drop with a smaller radius on screen is a streak
    sharp_puddles: bool  # whether puddles sample the cubemap at each pixel, or only at their corners


QUALITY_LEVELS = {
    "low": WorldQuality(share=0.2, mesh_pixels=6.0, sharp_puddles=False),
    "medium": WorldQuality(share=0.5, mesh_pixels=3.0, sharp_puddles=True),
    "high": WorldQuality(share=1.0, mesh_pixels=2.0, sharp_puddles=True),
}


class Style(NamedTuple):
    shape: str
    exposure: float
    magnify: float
    puddles: bool
    quality: WorldQuality


class Lighting(NamedTuple):
    faces: Faces
    to_cubemap: Reals  # turns a direction from the simulation's axes to those of `faces`
    lamp_positions: Reals  # (3, n)
    lamp_colours: Reals  # (3, n), at one metre
