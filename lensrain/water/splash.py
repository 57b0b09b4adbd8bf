"""A splash: sheets of water that hit the glass, draw back, and leave drops where they were."""

import numpy as np

from ..profiles import Profile
from .arrival import power_law
from .drops import LANDED, MAX_RADIUS, SHEET, Drops
from .drying import life_of
from .glass import Glass

MAX_STRENGTH = 4.0
# Flat lobes at the point of impact, which fuse into one sheet, and fingers that shoot out from under it.
LOBES, FINGERS = 8, 64
LOBE_RADIUS, FINGER_RADII = 0.21, (0.018, 0.06)  # At strength 1. The area goes with the strength.
LOBE_RELIEF = 0.06  # Any more domed, and each would show an edge of its own.
LOBE_STRETCH, FINGER_STRETCH = 1.8, (2.0, 5.0)
FINGER_START, LOBE_START = (0.32, 0.7), 0.45  # From the point of impact; a lobe's is that share of it.
FAN, MAX_LEAN = 0.95, 0.5  # Radians.
SHEET_SECONDS = (0.3, 0.7)
BURST_RATE = 2.2  # Each part flies outward at this many times its distance, a second.
RETREAT = 1.1  # The share of its radius that a sheet loses in a second.
BROKEN_RADII, BROKEN_SKEW = (0.007, 0.05), 2.0
DROPS_PER_AREA = 240


def throw(drops: Drops, glass: Glass, strength: float, rng: np.random.Generator) -> None:
    count, scale = LOBES + FINGERS, strength**0.5
    lobe = np.arange(count) >= FINGERS  # Last, so that they are drawn over the roots of the fingers.
    # It comes up off the road, so it fans out upward, and more to one side.
    outward = -1j * np.exp(1j * rng.normal(rng.uniform(-MAX_LEAN, MAX_LEAN), FAN, count))
    offset = outward * rng.uniform(*FINGER_START, count) * np.where(lobe, LOBE_START, 1) * scale
    radius = np.where(lobe, LOBE_RADIUS, rng.uniform(*FINGER_RADII, count)) * scale
    drops.add(
        glass.within_box(rng.uniform(0.35, 0.65), rng.uniform(0.7, 0.9)) + offset,
        at_once=True,
        kind=SHEET,
        radius=np.minimum(radius, MAX_RADIUS),
        left=rng.uniform(*SHEET_SECONDS, count),
        relief=np.where(lobe, LOBE_RELIEF, 1),
        stretch=np.where(lobe, LOBE_STRETCH, rng.uniform(*FINGER_STRETCH, count)),
        heading=outward,
        velocity=offset * BURST_RATE,
        aim=offset * BURST_RATE,
    )


def break_up(drops: Drops, profile: Profile, rng: np.random.Generator, dt: float) -> None:
    sheets = (drops.kind == SHEET).nonzero()[0]
    if not len(sheets):
        return
    drops.radius[sheets] *= np.exp(-RETREAT * dt)
    # Drops form all over a sheet during its life, so the count that it leaves follows its area.
    due = DROPS_PER_AREA * np.pi * drops.radius[sheets] ** 2 * min(dt / np.mean(SHEET_SECONDS), 1)
    parent = sheets.repeat(rng.poisson(due))
    size, depth, angle = rng.random((3, len(parent)))
    radius = power_law(size, *BROKEN_RADII, BROKEN_SKEW)
    drops.add(
        drops.position[parent] + drops.radius[parent] * 1.15 * depth**0.35 * np.exp(2j * np.pi * angle),
        kind=LANDED,
        radius=radius,
        left=life_of(radius, profile),
        velocity=drops.velocity[parent] * bool(profile.run_speed),
    )
