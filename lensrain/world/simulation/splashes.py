"""Particles that are not recycled: those that an impact throws up, and drops that the game adds."""

import numpy as np

from . import physics
from .boxes import UNBOXED, Boxes
from .particles import Particles
from .physics import Reals
from .terrain import Terrain

MAX_SPLASHES = 30_000
LAST_GENERATION = 3

_SIZE_SHARE = 0.5  # the median fragment's radius, as a share of its parent's
_SIZE_SIGMA = 0.3
_FRAGMENTS_PER_MM = 2.2  # of the parent's diameter
_FEWEST_FRAGMENTS, _MOST_FRAGMENTS = 2, 10
# Real fragments are too slow to splash. These thresholds are set so that the larger ones do.
_SPLASH_RADIUS = 0.0005
_SPLASH_SPEED = 0.6
# An impact at v throws at up to 0.72·v^0.6: 1.9 m/s for common rain, and always less than v.
_THROW, _THROW_POWER = 0.72, 0.6
_SLOWEST_THROW = 0.5  # as a share of the fastest
_ELEVATION = np.radians([42.0, 82.0])
_CARRY = 0.2  # the share of its parent's sideways velocity that a fragment keeps
_GROUND_WIND = 0.25  # the share of the wind that blows at the height of a splash
_LIFETIME = (0.3, 0.6)


def throw(impacts: Particles, room: int, rng: np.random.Generator) -> Particles:
    """The fragments of the impacts that splash: at most `room`, thinned evenly."""
    splashing = (
        (impacts.radius >= _SPLASH_RADIUS)
        & (impacts.speed >= _SPLASH_SPEED)
        & (impacts.generation < LAST_GENERATION)
    )
    count = np.rint(impacts.radius * physics.TO_DIAMETER_MM * _FRAGMENTS_PER_MM).astype(np.intp)
    count = count.clip(_FEWEST_FRAGMENTS, _MOST_FRAGMENTS) * splashing
    source = np.repeat(np.arange(len(impacts)), count)
    # Fragments are spread evenly round the circle, as the points of a splash's crown do.
    turn = (np.arange(len(source)) + rng.random(len(source))) / count[source] + rng.random(len(count))[source]
    if len(source) > room:
        chosen = rng.choice(len(source), room, replace=False)
        source, turn = source[chosen], turn[chosen]
    parents, total = impacts[source], len(source)

    radius = np.minimum(rng.lognormal(np.log(_SIZE_SHARE * parents.radius), _SIZE_SIGMA), parents.radius)
    speed = _THROW * parents.speed**_THROW_POWER * rng.uniform(_SLOWEST_THROW, 1, total)
    bearing, elevation = 2 * np.pi * turn, rng.uniform(_ELEVATION[0], _ELEVATION[1], total)
    outward = np.stack([np.cos(bearing), np.zeros(total), np.sin(bearing)])
    velocity = outward * speed * np.cos(elevation)
    velocity[1] = speed * np.sin(elevation)
    velocity[::2] += _CARRY * parents.velocity[::2]
    lifetime = rng.uniform(*_LIFETIME, total)
    return Particles.new(parents.position, velocity, radius, parents.box, parents.generation + 1, lifetime)


def fly(
    flying: Particles, dt: float, wind: Reals, terrain: Terrain, boxes: Boxes
) -> tuple[Particles, Particles]:
    """Move the particles. Returns those still in the air, and the impacts of those that landed."""
    box = flying.box
    before = flying.position[1].copy()
    if dt:
        physics.fall(flying.position, flying.velocity, flying.drag, wind * _GROUND_WIND, dt)
        flying.age[:] += dt
    # Splashes wrap round their box, or a fast camera would leave them all behind.
    boxes.wrap(flying.position, box)
    # A drop that the game adds may start under a roof. The rain's own splashes end where they get under one.
    top = terrain.top(flying.xz, below=np.where(box == UNBOXED, before, np.inf))
    down, alive = flying.position[1] < top, flying.age < flying.lifetime
    impacts = flying.landed(np.flatnonzero(down & alive & (before >= top)), top)
    return flying[alive & ~down], impacts
