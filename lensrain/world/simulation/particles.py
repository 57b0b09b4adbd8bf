"""The particles of the world's rain."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from ...table import Table, Vectors
from .physics import Indices, Reals, drag, length

_NO_EXPIRY = 1e9  # seconds


class Particles(Table):
    """Raindrops (generation 0), splash particles (from 1), or the impacts of either."""

    position: Vectors
    velocity: Vectors
    radius: Reals
    drag: Reals
    box_number: Reals  # `box` gives it as an index
    generation: Reals
    age: Reals
    lifetime: Reals

    @classmethod
    def new(
        cls,
        position: Reals,
        velocity: Reals,
        radius: Reals,
        box: Indices,
        generation: Reals | float = 0.0,
        lifetime: Reals | float = _NO_EXPIRY,
    ) -> Self:
        particles = cls(cls.default_blocks(len(radius)))
        particles.position[:] = position
        particles.velocity[:] = velocity
        particles.radius[:] = radius
        particles.drag[:] = drag(radius)
        particles.box_number[:] = box
        particles.generation[:] = generation
        particles.lifetime[:] = lifetime
        return particles

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, which: Indices | NDArray[np.bool_]) -> Self:
        """A copy of some of the particles."""
        indices = np.flatnonzero(which) if which.dtype == bool else which
        return type(self)([block.take(indices, axis=-1) for block in self.blocks])

    def __add__(self, other: Self) -> Self:
        pairs = zip(self.blocks, other.blocks, strict=True)
        return type(self)([np.concatenate(pair, axis=-1) for pair in pairs])

    def first(self, count: int) -> Self:
        """A view, not a copy."""
        return type(self)([block[..., :count] for block in self.blocks])

    @property
    def xz(self) -> Reals:
        return self.position[::2]

    @property
    def speed(self) -> Reals:
        return length(self.velocity)

    @property
    def box(self) -> Indices:
        return self.box_number.astype(np.intp)

    @property
    def life(self) -> Reals:
        """1 at birth, decaying to 0."""
        return 1 - self.age / self.lifetime

    def landed(self, which: Indices, height: Reals) -> Self:
        """The chosen particles, put back on the surface that they have just crossed."""
        impacts = self[which]
        impacts.position[1] = height[which]
        return impacts
