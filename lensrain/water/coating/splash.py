"""A splash: a patch of film with fingers, and the drops that fly out ahead of it."""

import numpy as np

from ...profiles import Profile
from ..arrays import power_law, unit
from ..droplets.drops import LANDED, DropStore
from ..droplets.drying import HEAVY_RAIN, life_of
from ..geometry import grid
from ..geometry.tiles import Tile
from .film import MAX_DEPTH, TEARING_DEPTH, Film

MAX_STRENGTH = 4.0
REACH = 0.62  # At strength 1. The area goes with the strength.
BACKWARD_REACH = 0.35  # The share of that which it has against the way it was thrown.
FAN, MAX_LEAN = 0.95, 0.5  # Radians.
FINGER_WAVES, FINGER_COUNTS, FINGER_LENGTH = 6, (5, 26), 0.075
RAGGEDNESS = 0.14
_ANGLES = np.linspace(-np.pi, np.pi, 2048)
THROWN, THROWN_RADII, THROWN_SKEW = 70, (0.004, 0.024), 2.0


def throw(
    store: DropStore, film: Film, tile: Tile, profile: Profile, strength: float, rng: np.random.Generator
) -> None:
    # It comes up off the road, so it fans out upward, and more to one side.
    impact = tile.within_box(rng.uniform(0.35, 0.65), rng.uniform(0.7, 0.9))
    forward, reach = -1j * np.exp(1j * rng.uniform(-MAX_LEAN, MAX_LEAN)), REACH * strength**0.5

    offset = (tile.centres().astype(np.complex64) - complex(impact)) * complex(1 / forward)
    counts, phases = rng.integers(*FINGER_COUNTS, (FINGER_WAVES, 1)), rng.random((FINGER_WAVES, 1))
    fingers = np.exp(FINGER_LENGTH * np.sin(counts * _ANGLES + 7 * phases).sum(axis=0))
    edges = reach * fingers * (BACKWARD_REACH + (1 - BACKWARD_REACH) * np.cos(_ANGLES / 2) ** 2)
    nearest = (np.angle(offset) * ((len(_ANGLES) - 1) / (2 * np.pi)) + len(_ANGLES) / 2).astype(np.intp)
    edge = edges.astype(np.float32).take(nearest, mode="clip")
    inside = 1 - np.abs(offset) / np.maximum(edge, 1e-6) + RAGGEDNESS / 2 * grid.noise(24)[tile.cells]
    depth = grid.zeros()
    depth[tile.cells] = (TEARING_DEPTH + MAX_DEPTH * inside).clip(0)
    film.pour(depth)

    count = round(THROWN * strength)
    outward = forward * np.exp(1j * rng.normal(0, FAN, count)) * (reach * rng.uniform(0.75, 1.5, count))
    radius = power_law(rng.random(count), *THROWN_RADII, THROWN_SKEW)
    store.add(
        impact + outward,
        radius,
        at_once=True,
        kind=LANDED,
        time_left=life_of(radius, profile, HEAVY_RAIN),
        heading=unit(outward),
        stretch=rng.uniform(1.5, 4, count),
    )
