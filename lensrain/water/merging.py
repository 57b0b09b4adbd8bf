"""Drops that touch become one. The water moves over at once, and is drawn doing so through a brief neck."""

import numpy as np

from ..profiles import Profile
from .arrays import Indices, unit
from .contacts import near_pairs
from .drops import GUEST, LANDED, MAX_RADIUS, SHEET, Drops

NECK_STEPS, NECK_SECONDS = 4, 0.132  # A hair less than those steps take, so that a guest ends on the last.
NECK_STRETCH = 0.9  # The extra length of a drop that flows into one of its own size.


def merge(drops: Drops, profile: Profile, elapsed: float) -> None:
    """Join the drops that have touched in the last `elapsed` seconds."""
    host, guest = _contacts(drops, profile, elapsed)
    if not len(guest):
        return
    volume = drops.radius * drops.radius * drops.radius
    given = volume[guest]
    np.add.at(volume, host, given)
    total = volume[host]
    share = given / (total + 1e-300)
    away = drops.position[guest] - drops.position[host]
    # Where nothing runs, rain must not nudge a drop either.
    free = True if profile.run_speed else (drops.kind[host] != LANDED) & (drops.kind[guest] != LANDED)
    # A drop that lands on another is part of it at once.
    necks = drops.age[guest] >= elapsed

    # Volume, momentum and the centre of mass are kept.
    drops.radius[host] = np.minimum(np.cbrt(total), MAX_RADIUS)
    np.add.at(drops.position, host, share * away * free)
    np.add.at(drops.velocity, host, share * (drops.velocity[guest] - drops.velocity[host]))
    np.add.at(drops.left, host, share * np.maximum(drops.left[guest] - drops.left[host], 0))
    drops.position[guest] = drops.position[host] if free is True else drops.position[guest] - away * free
    drops.velocity[guest] = drops.aim[guest] = drops.velocity[host]
    drops.radius[guest], drops.kind[guest], drops.left[guest] = 0, GUEST, necks * NECK_SECONDS
    drops.opacity[guest] *= necks

    # The neck: both lengthen along the line between them, the host only for a guest of some weight.
    both = np.concatenate([guest, host])
    line = unit(np.concatenate([away, away]))
    pull = np.concatenate([np.ones(len(guest)), 2 * share])
    heading = drops.heading[both]
    drops.heading[both] = unit(heading + line * np.copysign(2 * pull, (heading * line.conj()).real))
    drops.stretch[both] = np.maximum(drops.stretch[both], 1 + NECK_STRETCH * pull)
    drops.settling[both] = NECK_STEPS


def _contacts(drops: Drops, profile: Profile, elapsed: float) -> tuple[Indices, Indices]:
    """Hosts, and the smaller drops that each touches. No guest comes twice, and none is a host."""
    free = ((drops.kind < SHEET) & (drops.left > 0)).nonzero()[0]
    if len(free) < 2:
        return free[:0], free[:0]
    # A fast runner crosses a speck between two searches, so the whole of its sweep counts.
    radius, half_sweep = drops.radius[free] * profile.merging, drops.velocity[free] * (elapsed / 2)
    midway = drops.position[free] - half_sweep
    first, second = near_pairs(midway, radius + np.abs(half_sweep))
    gap, closing = midway[first] - midway[second], half_sweep[first] - half_sweep[second] + 1e-12
    nearest = gap - closing * np.minimum(np.maximum((gap / closing).real, -1), 1)
    touching = (np.abs(nearest) < radius[first] + radius[second]).nonzero()[0]

    first, second = free[first[touching]], free[second[touching]]
    older, newer = np.minimum(first, second), np.maximum(first, second)
    host = np.where(drops.radius[older] >= drops.radius[newer], older, newer)
    host_of = np.full(drops.count, -1)
    host_of[older + newer - host] = host
    guest = (host_of >= 0).nonzero()[0]
    # A host that is itself swallowed passes its guests on.
    while len(passed := guest[host_of[host_of[guest]] >= 0]):
        host_of[passed] = host_of[host_of[passed]]
    return host_of[guest], guest
