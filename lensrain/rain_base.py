"""What LensRain and GlassRain share: their options, and the checks of their arguments."""

import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import files
from .arguments import checks, lighting
from .arguments.checks import Quality
from .atlas import Atlas
from .gl.resources import Owner
from .profiles import STOCK_FILES, Profile, load_cached
from .render.defocus.defocus_cache import DefocusCache
from .render.light import Colour
from .render.options import QUALITY_LEVELS, RenderOptions
from .water.camera import Direction
from .water.simulation import Water

MAX_INTENSITY = 4.0
SCENE_SIDES = (2, 4096)
SHELTER_SECONDS = 0.5  # The sky's light takes this long to go, or to come back.

FilePath = str | os.PathLike[str]


class Stages(NamedTuple):
    """The two pictures that the pass works from, top row first."""

    atlas: NDArray[np.uint8]
    scene: NDArray[np.float32] | None


class RainBase(Owner):
    """A subclass's `_gl` holds a `RainPass`."""

    _simulation: Water
    _lamp_axes: str  # The coordinates that a lamp has.

    def __init__(
        self, textures: FilePath | None, scene_size: tuple[int, int], quality: Quality, sky: Any, lamps: Any
    ) -> None:
        self.scene_size, self.quality = scene_size, quality
        self.sky, self.lamps = sky, lamps
        self._shelter = 0.0
        self._profile_atlases: dict[str, tuple[object, Atlas]] = {}
        self._defocus = DefocusCache()
        self._textures = textures
        self._atlas = Atlas.stock() if textures is None else Atlas.load(textures)

    @property
    def intensity(self) -> float:
        """0: no new rain. 1: a wet race. Up to 4."""
        return self._simulation.conditions.intensity

    @intensity.setter
    def intensity(self, value: float) -> None:
        self._simulation.conditions.intensity = checks.number("intensity", value, 0, MAX_INTENSITY)

    @property
    def wind(self) -> Direction:
        """The air's velocity in the world, in the units of `speed`."""
        return self._simulation.camera.wind

    @wind.setter
    def wind(self, value: Direction) -> None:
        x, y, z = checks.array("wind", value, (3,), "an (x, y, z) velocity").tolist()
        self._simulation.camera.wind = x, y, z

    @property
    def sky(self) -> Colour | None:
        """The sRGB colour of the sky beyond the frame, where 1 is white. None: estimate it from the frame."""
        return self._sky

    @sky.setter
    def sky(self, value: Any) -> None:
        self._sky = lighting.sky(value)

    @property
    def lamps(self) -> NDArray[np.float64] | None:
        """A row for each: its place, and its (red, green, blue). None: find them in the frame.

        The place is a screen position for `LensRain`, and a point in the world for `GlassRain`.
        """
        return self._lamps

    @lamps.setter
    def lamps(self, value: Any) -> None:
        self._lamps = lighting.lamps(value, self._lamp_axes)

    @property
    def top_speed(self) -> float:
        """What `speed` reads flat out."""
        return self._simulation.camera.top_speed

    @top_speed.setter
    def top_speed(self, value: float) -> None:
        self._set_top_speed(checks.positive("top_speed", value))

    @property
    def quality(self) -> Quality:
        """ "low", "medium" or "high". It changes how the water is drawn, and not the water."""
        return self._quality

    @quality.setter
    def quality(self, value: Quality) -> None:
        self._quality = checks.quality(value)

    @property
    def scene_size(self) -> tuple[int, int]:
        """The size of the copy of the scene that the water samples."""
        return self._scene_size

    @scene_size.setter
    def scene_size(self, value: tuple[int, int]) -> None:
        self._scene_size = checks.size("scene_size", value, *SCENE_SIDES)

    @property
    def textures(self) -> FilePath | None:
        """The path of a baked atlas. None: the profile's own, or the stock one. Assigning reads it again."""
        return self._textures

    @textures.setter
    def textures(self, path: FilePath | None) -> None:
        atlas = Atlas.stock() if path is None else Atlas.load(path)
        if path is None:
            self._load_atlas_of(self._simulation.profile)
        self._atlas, self._textures = atlas, path

    def stages(self) -> Stages:
        """The baked atlas and the last small copy of the scene, to show the method. It waits for the GPU."""
        scene = self._gl.get().scene_copy() if self._gl.built else None
        return Stages(self._atlas_for(self._simulation.profile).image(), scene)

    def _set_top_speed(self, top_speed: float) -> None:
        self._simulation.camera.rescale(top_speed)

    def _ease_shelter(self, dt: float, sheltered: bool) -> None:
        """Call it before the water is told. A change during a pause is taken at once."""
        if dt:
            change = dt / SHELTER_SECONDS
            self._shelter = (
                min(self._shelter + change, 1.0) if sheltered else max(self._shelter - change, 0.0)
            )
        elif sheltered != self._simulation.conditions.sheltered:
            self._shelter = float(sheltered)

    def _read_profile(self, value: Profile | FilePath) -> Profile:
        """With any atlas that it names, so that a bad one is refused now and not in a draw."""
        if not isinstance(value, Profile):
            value = load_cached(value)
        if self._textures is None:
            self._load_atlas_of(value)
        return value

    def _cameras_to_prepare(self, *profiles: Profile | FilePath) -> list[Profile]:
        """The stock ones and these, once each."""
        return list(dict.fromkeys(map(self._read_profile, (*STOCK_FILES, *profiles))))

    def _load_atlas_of(self, profile: Profile) -> None:
        """It is read again only if it was baked again, so a cut does not wait for it."""
        if (path := profile.textures) is None:
            return
        saved = files.stamp(Path(path))
        if path not in self._profile_atlases or self._profile_atlases[path][0] != saved:
            self._profile_atlases[path] = saved, Atlas.load(path)

    def _atlas_for(self, profile: Profile) -> Atlas:
        if self._textures is not None or profile.textures is None:
            return self._atlas
        if profile.textures not in self._profile_atlases:  # It came with another instance's snapshot.
            self._load_atlas_of(profile)
        return self._profile_atlases[profile.textures][1]

    def _render_options(self, profile: Profile) -> RenderOptions:
        atlas = self._defocus.get(self._atlas_for(profile), profile.rim_width)
        return RenderOptions(atlas, self._scene_size, QUALITY_LEVELS[self._quality])
