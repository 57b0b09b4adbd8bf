"""A splash: sheets of water that hit the glass, draw back, and leave drops where they were."""

import numpy as np

from ..profiles import Profile
from .arrival import power_law
from .drops import LANDED, MAX_RADIUS, SHEET, Drops
from .drying import life_of
from .glass import Glass

MAX_STRENGTH = 4.0
# A few broad flat sheets at the point of impact, and many fingers of water that shoot out from it.
SHEETS, FINGERS = 3, 30
SHEET_RADIUS, FINGER_RADII = 0.3, (0.03, 0.095)  # At strength 1. The area goes with the strength.
SHEET_RELIEF, FINGER_RELIEF = 0.1, 0.8
FINGER_STRETCH = (2.5, 7.0)
FINGER_START = (0.1, 0.75)  # From the point of impact.
FAN, MAX_LEAN = 0.85, 0.5  # Radians.
SHEET_SECONDS = (0.3, 0.7)
BURST_RATE = 2.2  # Each part flies outward at this many times its distance, a second.
RETREAT = 1.1  # The share of its radius that a sheet loses in a second.
BROKEN_RADII, BROKEN_SKEW = (0.007, 0.05), 2.0
DROPS_PER_AREA = 260


def throw(drops: Drops, glass: Glass, strength: float, rng: np.random.Generator) -> None:
    count, scale = SHEETS + FINGERS, strength**0.5
    broad = np.arange(count) < SHEETS
    # It comes up off the road, so it fans out upward, and more to one side.
    outward = -1j * np.exp(1j * rng.normal(rng.uniform(-MAX_LEAN, MAX_LEAN), FAN, count))
    offset = outward * rng.uniform(*FINGER_START, count) * np.where(broad, 0.5, 1) * scale
    radius = np.where(broad, SHEET_RADIUS, rng.uniform(*FINGER_RADII, count)) * scale
    drops.add(
        glass.within_box(rng.uniform(0.35, 0.65), rng.uniform(0.7, 0.9)) + offset,
        at_once=True,
        kind=SHEET,
        radius=np.minimum(radius, MAX_RADIUS),
        left=rng.uniform(*SHEET_SECONDS, count),
        relief=np.where(broad, SHEET_RELIEF, FINGER_RELIEF),
        stretch=np.where(broad, 1, rng.uniform(*FINGER_STRETCH, count)),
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
