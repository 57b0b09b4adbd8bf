"""Drops that break up: a landing may tear into beads, and a runner sheds beads and now and then forks."""

import numpy as np

from ...profiles import Profile
from ..arrays import Indices, Points, Reals, unit
from ..schedule import MERGING_STEPS, STEP
from .drops import MAX_DROPS, DropStore
from .drying import life_of

BEAD_SIZES = (0.13, 0.4)  # Of the runner's radius.
GAPS = (0.6, 3.0)  # Between beads, in runner radii, at beads 1.
LEAST_BEAD = 0.001
BIRTH_STRETCH = 1.8  # A bead starts as a length of the runner's tail, and draws itself round.
CLEARANCE = 1.1
# The next search for contacts may cover this much of the path that a runner has already taken.
SEARCHED_SECONDS = (MERGING_STEPS - 1) * STEP
FORK_SHARE = 0.2  # Of the beads of a runner that can fork, at stutter 1.
LEAST_FORK = 0.012  # The radius of the smallest runner that forks.
# In run speeds. A slower runner's halves would stop, and a faster one holds its line.
FORK_SPEEDS = (0.6, 2.5)
FORK_SIZE = 0.74  # The branch's radius over the runner's.
FORK_TURN, FORK_STEPS = 1.0, 12  # It parts at this angle, in radians, and over this many steps.
TEARING_FROM = 0.3  # The profile's `beads`, less this, is about the share of landings that tear.
PIECES, PIECE_SIZES, PIECE_GAPS = 3, (0.3, 0.6), (1.1, 1.7)  # Besides the largest, in its radii.
_PATTERNS = 251


def _patterns() -> tuple[Points, Reals, Reals]:
    """Ways to tear a drop of radius 1: the places and radii of the pieces, and the radius of what is left."""
    size, gap, turn = np.random.default_rng(0).random((3, _PATTERNS, PIECES))
    radius = np.interp(size, (0, 1), PIECE_SIZES)
    angle = np.arange(_PATTERNS)[:, None] + 1.3 * np.arange(PIECES) + 0.6 * turn
    place = (1 + radius) * np.interp(gap, (0, 1), PIECE_GAPS) * np.exp(1j * angle)
    left = 1 / np.cbrt(1 + (radius**3).sum(axis=1, keepdims=True))
    return place * left, radius * left, left[:, 0]


_PLACES, _RADII, _LEFT = _patterns()


def tear(position: Points, radius: Reals, chance: Reals, profile: Profile) -> tuple[Points, Reals, Indices]:
    """The same landings, with some torn into beads of the same water. `chance` is random, from 0 to 1.

    Returns the position and radius of each drop, and the landing that it came from.
    """
    landing = np.arange(len(radius))
    if profile.beads <= TEARING_FROM:
        return position, radius, landing
    torn = ((chance < profile.beads - TEARING_FROM) & (radius >= profile.radius_min)).nonzero()[0]
    if not len(torn):
        return position, radius, landing
    pattern = (chance[torn] * _PATTERNS).astype(np.intp)
    whole = radius[torn, None]
    places = position[torn, None] + whole * _PLACES[pattern]
    pieces = whole * _RADII[pattern]
    radius = np.concatenate([radius, pieces.ravel()])
    radius[torn] *= _LEFT[pattern]
    return np.concatenate([position, places.ravel()]), radius, np.concatenate([landing, torn.repeat(PIECES)])


def shed(
    store: DropStore, runners: Indices, profile: Profile, rain: float, rng: np.random.Generator, dt: float
) -> None:
    """`dt` is the time between calls. Progress counts up in runner radii, from a random start below 0."""
    drops = store.current
    radii = drops.radius[runners]
    drops.bead_progress[runners] += np.abs(drops.velocity[runners]) * (dt * profile.beads) / radii
    due = runners[(drops.bead_progress[runners] > GAPS[0]) & (radii > LEAST_BEAD / BEAD_SIZES[0])]
    if not len(due):
        return
    gap, share, aside, luck = rng.random((4, len(due)))
    drops.bead_progress[due] = (GAPS[0] - GAPS[1]) * gap
    parent, velocity = drops.radius[due], drops.velocity[due]
    radius = parent * (BEAD_SIZES[0] + (BEAD_SIZES[1] - BEAD_SIZES[0]) * share**2)
    heading = unit(velocity)
    clear_of_runner = heading * (parent + radius) * (CLEARANCE + 0.5j * (aside - 0.5))
    behind = clear_of_runner + velocity * SEARCHED_SECONDS  # Or the runner would absorb it again.
    drops.radius[due] = np.cbrt(parent**3 - radius**3)
    speed = np.abs(velocity) / profile.run_speed
    heavy = (parent > LEAST_FORK) & (speed > FORK_SPEEDS[0]) & (speed < FORK_SPEEDS[1])
    forking = due[heavy & (luck < FORK_SHARE * profile.stutter)]
    store.add(
        drops.position[due] - behind,
        radius=radius,
        kind=drops.kind[due],
        time_left=np.minimum(life_of(radius, profile, rain), drops.time_left[due]),
        presence=drops.presence[due],
        heading=heading,
        stretch=BIRTH_STRETCH,
    )
    if len(forking) and drops.count < MAX_DROPS:  # At the cap, drops have changed places.
        _fork(store, forking, rng)


def _fork(store: DropStore, runners: Indices, rng: np.random.Generator) -> None:
    """Each gives some of its water to a branch, which is drawn sliding out of its side."""
    drops = store.current
    radius, velocity = drops.radius[runners] * FORK_SIZE, drops.velocity[runners]
    drops.radius[runners] *= np.cbrt(1 - FORK_SIZE**3)
    drops.settling[runners] = FORK_STEPS
    side = 2 * rng.integers(2, size=len(runners)) - 1
    away = unit(velocity) * np.exp(1j * FORK_TURN * side)
    store.add(
        drops.position[runners] + away * (drops.radius[runners] + radius) * CLEARANCE**3,
        radius=radius,
        kind=drops.kind[runners],
        drawn_position=drops.drawn_position[runners],
        settling=FORK_STEPS,
        velocity=velocity,
        target_velocity=velocity,
        time_left=drops.time_left[runners],
        presence=drops.presence[runners],
        heading=drops.heading[runners],
        stretch=drops.stretch[runners],
    )
