"""The beads that a runner leaves behind."""

import numpy as np

from ..profiles import Profile
from .arrays import Indices, unit
from .drops import Drops
from .drying import life_of

BEAD_SIZES = (0.13, 0.34)  # Of the runner's radius.
GAPS = (0.5, 1.5)  # Between beads, in runner radii, at beads 1.
LEAST_BEAD = 0.0015
BIRTH_STRETCH = 7.0  # A bead starts as a length of the runner's tail, and draws itself round.
CLEARANCE = 1.1


def shed(drops: Drops, runners: Indices, profile: Profile, rng: np.random.Generator, dt: float) -> None:
    """`dt` is the time between calls. `to_bead` counts up in runner radii from a random start below 0."""
    drops.to_bead[runners] += np.abs(drops.velocity[runners]) * (dt * profile.beads) / drops.radius[runners]
    due = runners[(drops.to_bead[runners] > GAPS[0]) & (drops.radius[runners] > LEAST_BEAD / BEAD_SIZES[0])]
    if not len(due):
        return
    gap, share, aside = rng.random((3, len(due)))
    drops.to_bead[due] = (GAPS[0] - GAPS[1]) * gap
    parent, velocity = drops.radius[due], drops.velocity[due]
    radius = parent * (BEAD_SIZES[0] + (BEAD_SIZES[1] - BEAD_SIZES[0]) * share**2)
    heading = unit(velocity)
    # Behind the sweep that the next search for contacts will see, or the runner would swallow it again.
    behind = velocity * (dt / 2) + heading * (parent + radius) * (CLEARANCE + 0.3j * (aside - 0.5))
    drops.radius[due] = np.cbrt(parent**3 - radius**3)
    drops.add(
        drops.position[due] - behind,
        radius=radius,
        left=np.minimum(life_of(radius, profile), drops.left[due]),
        opacity=drops.opacity[due],
        heading=heading,
        stretch=BIRTH_STRETCH,
    )
