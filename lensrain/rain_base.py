"""What LensRain and GlassRain share: their options, and the checks of their arguments."""

import functools
import os
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import checks
from .atlas import Atlas
from .gl.resources import Owner
from .profiles import STOCK, Profile
from .render.defocus_atlas import DefocusAtlas
from .render.defocus_cache import DefocusCache

MAX_INTENSITY = 4.0
SCENE_SIDES = (2, 4096)

FilePath = str | os.PathLike[str]


class Stages(NamedTuple):
    """The two pictures that the pass works from, top row first."""

    atlas: NDArray[np.uint8]
    scene: NDArray[np.float32] | None


class RainBase(Owner):
    """Its `_gl` holds a pass that has `parts`."""

    def __init__(self, textures: FilePath | None, scene_size: tuple[int, int]) -> None:
        self._scene_size = checks.size("scene_size", scene_size, *SCENE_SIDES)
        self.textures = textures
        self._defocus = DefocusCache()

    @property
    def textures(self) -> FilePath | None:
        """The path of a baked atlas, or None for the stock one. Assigning reads the file again."""
        return self._textures

    @textures.setter
    def textures(self, path: FilePath | None) -> None:
        self._atlas = Atlas.stock() if path is None else Atlas.load(path)
        self._textures = path

    def stages(self) -> Stages:
        """The baked atlas and the last small copy of the scene, to show the method. It waits for the GPU."""
        return Stages(self._atlas.image(), self._gl.get().parts.scene_copy() if self._gl.built else None)

    def _blurred(self, profile: Profile) -> DefocusAtlas:
        return self._defocus.get(self._atlas, profile.rim_width)


def read_profile(value: Profile | FilePath) -> Profile:
    if isinstance(value, Profile):
        return value
    return _stock_profile(value) if isinstance(value, str) and value in STOCK else Profile.load(value)


_stock_profile = functools.cache(Profile.load)  # A game may assign its camera's name on every frame.
