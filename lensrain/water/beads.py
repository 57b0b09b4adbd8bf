"""The beads that a runner leaves behind. They lie in its rivulet, and stay when that has thinned away."""

import numpy as np

from ..profiles import Profile
from .arrays import Indices, unit
from .drops import DropStore
from .drying import life_of

BEAD_SIZES = (0.13, 0.4)  # Of the runner's radius.
GAPS = (0.6, 3.0)  # Between beads, in runner radii, at beads 1.
LEAST_BEAD = 0.001
BIRTH_STRETCH = 5.0  # A bead starts as a length of the runner's tail, and draws itself round.
CLEARANCE = 1.1


def shed(store: DropStore, runners: Indices, profile: Profile, rng: np.random.Generator, dt: float) -> None:
    """`dt` is the time between calls. Progress counts up in runner radii, from a random start below 0."""
    drops = store.current
    radii = drops.radius[runners]
    drops.bead_progress[runners] += np.abs(drops.velocity[runners]) * (dt * profile.beads) / radii
    due = runners[(drops.bead_progress[runners] > GAPS[0]) & (radii > LEAST_BEAD / BEAD_SIZES[0])]
    if not len(due):
        return
    gap, share, aside = rng.random((3, len(due)))
    drops.bead_progress[due] = (GAPS[0] - GAPS[1]) * gap
    parent, velocity = drops.radius[due], drops.velocity[due]
    radius = parent * (BEAD_SIZES[0] + (BEAD_SIZES[1] - BEAD_SIZES[0]) * share**2)
    heading = unit(velocity)
    # Behind the sweep that the next search for contacts will see, or the runner would absorb it again.
    behind = velocity * (dt / 2) + heading * (parent + radius) * (CLEARANCE + 0.15j * (aside - 0.5))
    drops.radius[due] = np.cbrt(parent**3 - radius**3)
    store.add(
        drops.position[due] - behind,
        radius=radius,
        time_left=np.minimum(life_of(radius, profile), drops.time_left[due]),
        presence=drops.presence[due],
        heading=heading,
        stretch=BIRTH_STRETCH,
    )
