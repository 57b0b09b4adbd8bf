"""Everything that one frame shows."""

from typing import NamedTuple

from pyglm import glm

from ..race.cameras import Shot
from ..race.riding import Pack
from ..race.spray import Puffs


class Moment(NamedTuple):
    time: float
    shot: Shot
    earlier: Shot  # the same camera when its shutter opened
    pack: Pack
    skeletons: list[list[glm.mat4]]
    puffs: Puffs
    wetness: float  # of the road, in units of rain: it follows the weather slowly

    @property
    def frames(self) -> list[glm.mat4]:
        return [skeleton[0] for skeleton in self.skeletons]

    @property
    def wet_share(self) -> float:
        """How much of the road is covered with water, 0 to 1."""
        return min(2 * self.wetness, 1)

    @property
    def place(self) -> int:
        """The player's, from 1."""
        return 1 + int((self.pack.s > self.pack.s[0]).sum())
