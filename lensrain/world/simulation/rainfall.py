"""The falling rain: a thinned sample of the real drops, each used again as soon as it lands."""

import numpy as np

from . import physics
from .boxes import BOX_ORDER, HEIGHT, Boxes
from .particles import Particles
from .physics import Reals
from .terrain import Terrain

MAX_DROPS = 40_000
# The sample holds as many drops as this much air does: 10,000 at 25 mm/h.
_SAMPLE_CUBIC_METRES = 10_000 / physics.drops_per_cubic_metre(25.0)


class FallingRain:
    """A drop that hits a roof or a hill keeps falling, hidden, so that a camera leaving cover finds rain."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.drops = Particles()
        self._rng = rng
        self._quantile = np.empty(0)
        self._made_for: tuple[float, float] | None = (0.0, 0.0)

    def clear(self) -> None:
        self._made_for, self.drops = None, Particles()

    def set_rate(self, rate: float, density: float, boxes: Boxes, wind: Reals) -> None:
        """Drops keep their positions and their quantile of size, so the rate can change on every frame."""
        if (rate, density) == self._made_for:
            return
        self._made_for = None
        count = round(min(physics.drops_per_cubic_metre(rate) * _SAMPLE_CUBIC_METRES * density, MAX_DROPS))
        kept = self.drops.first(min(count, len(self._quantile)))
        self._quantile = np.append(self._quantile[: len(kept)], self._rng.random(count - len(kept)))
        if not count:
            self.drops, self._made_for = Particles(), (rate, density)
            return
        box = BOX_ORDER.take(np.arange(count) % len(BOX_ORDER))
        radius = physics.radii(self._quantile, rate)
        position = np.hstack([kept.position, boxes.random_points(box[len(kept) :], self._rng)])
        velocity = np.hstack([kept.velocity, np.tile(wind[:, None], count - len(kept))])
        velocity[1, : len(kept)] += physics.terminal_speed(kept.radius)
        velocity[1] -= physics.terminal_speed(radius)
        self.drops, self._made_for = Particles.new(position, velocity, radius, box), (rate, density)

    def step(self, dt: float, wind: Reals, terrain: Terrain, boxes: Boxes) -> Particles:
        """Let the rain fall, keep it in its boxes, and return the impacts."""
        drops, box = self.drops, self.drops.box
        height = drops.position[1]
        before = height.copy()
        if dt:
            physics.fall(drops.position, drops.velocity, drops.drag, wind, dt)
        top = terrain.top(drops.xz)
        impacts = drops.landed(np.flatnonzero((height < top) & (before >= top)), top)

        # A drop comes back at a new height or a new xz, or the same pattern would pass again and again.
        sideways = boxes.wrap(drops.position, box)
        height[sideways] = boxes.random_points(box[sideways], self._rng)[1]
        floor, span = boxes.floor.take(box), HEIGHT.take(box)
        out = np.flatnonzero((height < floor) | (height > floor + span))
        height[out] = floor[out] + (height[out] - floor[out]) % span[out]
        drops.xz[:, out] = boxes.random_points(box[out], self._rng)[::2]
        return impacts
