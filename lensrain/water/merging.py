"""Drops that touch become one. The water moves over at once, and is drawn doing so through a brief neck."""

import numpy as np

from ..profiles import Profile
from .arrays import Indices, Points, unit
from .contacts import near_pairs
from .drops import ABSORBED, FIRST_OPACITY, LANDED, MAX_RADIUS, OUTLINES, Drops, DropStore
from .drying import LEAVING_SECONDS, fade_seconds

NECK_STEPS, NECK_SECONDS = 4, 0.132  # A hair less than those steps take, so that it ends on the last.
JUST_LANDED_SECONDS = 0.066
NECK_STRETCH = 0.6  # The extra length of a drop that flows into one of its own size.
LOBE_SHARE = 0.05  # At lobes 1, a drop that brings this share of the water leaves a lobe.
LEAST_LOBED = 0.006  # Tension rounds a drop of a smaller radius.
LOBED_BLURS = 3.0  # On a drop of fewer blur radii than this, a lobe would not be seen.
GIVING_WAY_SECONDS = 0.25  # A fading drop is gone this soon after a fresh one touches it.


def merge(store: DropStore, profile: Profile, elapsed: float) -> None:
    """Join the drops that have touched in the last `elapsed` seconds."""
    drops = store.current
    large, small = _contacts(drops, profile, elapsed)
    if not len(small):
        return
    volume = drops.radius * drops.radius * drops.radius
    given = volume[small]
    np.add.at(volume, large, given)
    total = volume[large]
    share = given / (total + 1e-300)
    away = drops.position[small] - drops.position[large]
    # Where nothing runs, rain must not nudge a drop either.
    free = True if profile.run_speed else (drops.kind[large] != LANDED) & (drops.kind[small] != LANDED)
    # A drop that lands on another is part of it at once.
    necks = drops.age[small] >= JUST_LANDED_SECONDS

    # Volume, momentum and the centre of mass are kept.
    drops.radius[large] = np.minimum(np.cbrt(total), MAX_RADIUS)
    np.add.at(drops.position, large, share * away * free)
    np.add.at(drops.velocity, large, share * (drops.velocity[small] - drops.velocity[large]))
    np.add.at(drops.time_left, large, share * np.maximum(drops.time_left[small] - drops.time_left[large], 0))
    drops.position[small] = drops.position[large] if free is True else drops.position[small] - away * free
    drops.velocity[small] = drops.target_velocity[small] = drops.velocity[large]
    drops.radius[small], drops.kind[small], drops.time_left[small] = 0, ABSORBED, necks * NECK_SECONDS
    drops.opacity[small] *= necks

    # The neck: both lengthen along the line between them, the large one only for a drop of some weight.
    both = np.concatenate([small, large])
    line = unit(np.concatenate([away, away]))
    pull = np.concatenate([np.ones(len(small)), 2 * share])
    heading = drops.heading[both]
    drops.heading[both] = unit(heading + line * np.copysign(2 * pull, (heading * line.conj()).real))
    drops.stretch[both] = np.maximum(drops.stretch[both], 1 + NECK_STRETCH * pull)
    drops.settling[both] = NECK_STEPS

    # The glass pins the edge of a drop at rest, so it keeps a lobe where the other lay.
    seen = total > max(LEAST_LOBED, LOBED_BLURS * profile.defocus) ** 3
    lobed = ((share * profile.lobes > LOBE_SHARE) & (drops.velocity[large] == 0) & seen).nonzero()[0]
    if len(lobed):
        which, first = np.unique(large[lobed], return_index=True)
        _give_lobes(store, which, -line[lobed[first]])


def _give_lobes(store: DropStore, which: Indices, heading: Points) -> None:
    """The lobed outline fades in, under a copy of the old one that shrinks away like an absorbed drop."""
    old = store.duplicate(which)
    drops, before = store.current, store.previous
    drops.kind[old], drops.radius[old], drops.time_left[old] = ABSORBED, 0, NECK_SECONDS
    drops.old_outline[old] = drops.reshaped[which] = 1
    drops.outline[which] = drops.outline[which] % OUTLINES + OUTLINES
    drops.heading[which] = before.heading[which] = heading
    before.opacity[which] *= FIRST_OPACITY
    store.limit()


def _contacts(drops: Drops, profile: Profile, elapsed: float) -> tuple[Indices, Indices]:
    """Drops that absorb, and the smaller ones that each touches. None is absorbed twice, or does both."""
    free = ((drops.kind != ABSORBED) & (drops.time_left > LEAVING_SECONDS)).nonzero()[0]
    if len(free) < 2:
        return free[:0], free[:0]
    # A fast runner crosses a speck between two searches, so the whole of its sweep counts.
    radius, half_sweep = drops.radius[free] * profile.merging, drops.velocity[free] * (elapsed / 2)
    midway = drops.position[free] - half_sweep
    first, second = near_pairs(midway, radius + np.abs(half_sweep))
    gap, closing = midway[first] - midway[second], half_sweep[first] - half_sweep[second] + 1e-12
    nearest = gap - closing * np.minimum(np.maximum((gap / closing).real, -1), 1)
    touching = (np.abs(nearest) < radius[first] + radius[second]).nonzero()[0]
    if not len(touching):
        return touching, touching

    first, second = free[first[touching]], free[second[touching]]
    older, newer = np.minimum(first, second), np.maximum(first, second)
    large = np.where(drops.radius[older] >= drops.radius[newer], older, newer)
    small, fading = older + newer - large, fade_seconds(profile)
    # A fading drop would take a fresh one with it, so it gives way instead.
    gives_way = (drops.time_left[large] <= fading) & (drops.time_left[small] > fading)
    leaving = large[gives_way]
    drops.time_left[leaving] = np.minimum(drops.time_left[leaving], GIVING_WAY_SECONDS)
    absorber = np.full(drops.count, -1)
    absorber[small] = np.where(gives_way, -1, large)
    small = (absorber >= 0).nonzero()[0]
    # A drop that is itself absorbed passes on those that it would have absorbed.
    while len(passed := small[absorber[absorber[small]] >= 0]):
        absorber[passed] = absorber[absorber[passed]]
    return absorber[small], small
