"""How to draw the water, apart from its profile: the atlas, the small copy's size, and the quality level."""

from typing import NamedTuple

from ..arguments.checks import Quality
from ..profiles import Profile
from ..water.coating.mist import Mist
from .defocus.defocus_atlas import DefocusAtlas

RIVULET_PER_SPECK = 0.5  # A rivulet shows as much as a speck of twice its half-width.
MIST_FADE = 2.0  # Mist that a level leaves out is whole again at 1 + 1 / this times its faintest.


class QualityLevel(NamedTuple):
    """What a quality level draws."""

    capture_step: int  # The frame is copied at 1 / this of its size. Only 2 takes in every pixel.
    coarseness: float  # How much further apart soft water, and any on a Surface, is worked out.
    finest_speck: float  # Smaller drops and thinner rivulets are left out. In the profile's largest specks.
    faintest_mist: float  # Mist is left out until it is this opaque somewhere.
    lamps: bool
    slant: bool

    def shows_mist(self, mist: Mist) -> bool:
        return mist.visible and mist.peak > self.faintest_mist

    def mist_strength(self, mist: Mist) -> float:
        """It fades in from the faintest that is drawn."""
        return min(max(mist.peak / self.faintest_mist - 1, 0) * MIST_FADE, 1) if self.faintest_mist else 1.0

    def finest_radius(self, profile: Profile) -> float:
        return self.finest_speck * profile.speck_radius if profile.speck_rate else 0.0


QUALITY_LEVELS: dict[Quality, QualityLevel] = {
    "high": QualityLevel(2, 1.0, finest_speck=0.0, faintest_mist=0.0, lamps=True, slant=True),
    "medium": QualityLevel(4, 1.0, finest_speck=0.35, faintest_mist=0.15, lamps=True, slant=False),
    "low": QualityLevel(4, 1.5, finest_speck=0.55, faintest_mist=1.0, lamps=False, slant=False),
}


class RenderOptions(NamedTuple):
    atlas: DefocusAtlas
    scene_size: tuple[int, int]
    quality: QualityLevel
