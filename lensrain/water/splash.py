"""A splash: sheets of water that hit the glass, draw back, and leave drops where they were."""

import numpy as np

from ..profiles import Profile
from .arrival import power_law
from .drops import LANDED, MAX_RADIUS, SHEET, Drops
from .drying import life_of
from .glass import Glass

MAX_STRENGTH = 4.0
SHEETS = 7
SHEET_RADII = (0.13, 0.3)  # At strength 1. The area goes with the strength.
SHEET_SECONDS = (0.35, 0.75)
SHEET_RELIEF = 0.22
SHEET_SPEED = 0.55  # Outward from the point of impact, in frame heights a second.
RETREAT = 1.1  # The share of its radius that a sheet loses in a second.
BROKEN_RADII, BROKEN_SKEW = (0.006, 0.045), 2.3
DROPS_PER_AREA = 190


def throw(drops: Drops, glass: Glass, strength: float, rng: np.random.Generator) -> None:
    impact = glass.within_box(rng.uniform(0.35, 0.65), rng.uniform(0.45, 0.7))
    outward = np.exp(2j * np.pi * (np.arange(SHEETS) + rng.random(SHEETS)) / SHEETS)
    radius = np.minimum(rng.uniform(*SHEET_RADII, SHEETS) * strength**0.5, MAX_RADIUS)
    drops.add(
        impact + outward * radius * rng.uniform(0.3, 1.5, SHEETS),
        at_once=True,
        kind=SHEET,
        radius=radius,
        left=rng.uniform(*SHEET_SECONDS, SHEETS),
        relief=SHEET_RELIEF,
        stretch=rng.uniform(1.3, 2.2, SHEETS),
        heading=outward,
        velocity=outward * SHEET_SPEED * bool(strength),
    )


def break_up(drops: Drops, profile: Profile, rng: np.random.Generator, dt: float) -> None:
    sheets = (drops.kind == SHEET).nonzero()[0]
    if not len(sheets):
        return
    drops.position[sheets] += drops.velocity[sheets] * dt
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
