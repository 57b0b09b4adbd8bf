"""Drops that touch become one. The water moves over at once, and is drawn doing so through a brief neck."""

import numpy as np

from ...profiles import Profile
from ..arrays import Indices, Points, Reals, unit
from .contacts import near_pairs
from .drops import ABSORBED, FIRST_OPACITY, LANDED, MAX_RADIUS, OUTLINES, Drops, DropStore
from .drying import LEAVING_SECONDS, fade_seconds

NECK_STEPS, NECK_SECONDS = 4, 0.132  # A hair less than those steps take, so that it ends on the last.
JUST_LANDED_SECONDS = 0.066  # A hair less than two steps.
NECK_STRETCH = 0.6  # The extra length of a drop that flows into one of its own size.
LOBE_SHARE = 0.05  # At lobes 1, a drop that brings this share of the water leaves a lobe.
LEAST_LOBED = 0.006  # Tension rounds a drop of a smaller radius.
LOBED_BLURS = 3.0  # On a drop of fewer blur radii than this, a lobe would not be seen.
GIVING_WAY_SECONDS = 0.25  # A fading drop is gone this soon after a fresh one touches it.
_NO_DROP = -1


def merge(store: DropStore, profile: Profile, elapsed: float) -> None:
    """Join the drops that have touched in the last `elapsed` seconds."""
    drops = store.current
    large, small = _absorbers(drops, profile, *_touching(drops, profile, elapsed))
    if not len(small):
        return
    away = drops.position[small] - drops.position[large]
    share = _pass_water(drops, large, small, away, profile)
    line = unit(away)
    _form_necks(drops, large, small, line, share)

    # The glass pins the edge of a drop at rest, so it keeps a lobe where the other lay.
    is_large_enough = drops.radius[large] > max(LEAST_LOBED, LOBED_BLURS * profile.defocus)
    is_at_rest = drops.velocity[large] == 0
    lobed = (is_large_enough & is_at_rest & (share * profile.lobes > LOBE_SHARE)).nonzero()[0]
    if len(lobed):
        which, first = np.unique(large[lobed], return_index=True)
        _give_lobes(store, which, -line[lobed[first]])


def _pass_water(drops: Drops, large: Indices, small: Indices, away: Points, profile: Profile) -> Reals:
    """Volume, momentum and the centre of mass are kept. Returns each small drop's share of the whole."""
    volume = drops.radius * drops.radius * drops.radius
    given = volume[small]
    np.add.at(volume, large, given)  # One drop may absorb several.
    total = volume[large]
    share = given / (total + 1e-300)
    drops.radius[large] = np.minimum(np.cbrt(total), MAX_RADIUS)
    drops.radius[small] = 0

    if profile.run_speed:
        np.add.at(drops.position, large, share * away)
        drops.position[small] = drops.position[large]
    else:  # Where nothing runs, rain must not nudge a drop either.
        may_shift = (drops.kind[large] != LANDED) & (drops.kind[small] != LANDED)
        np.add.at(drops.position, large, share * away * may_shift)
        drops.position[small] -= away * may_shift
    np.add.at(drops.velocity, large, share * (drops.velocity[small] - drops.velocity[large]))
    drops.velocity[small] = drops.target_velocity[small] = drops.velocity[large]

    extra_time = np.maximum(drops.time_left[small] - drops.time_left[large], 0)
    np.add.at(drops.time_left, large, share * extra_time)
    return share


def _form_necks(drops: Drops, large: Indices, small: Indices, line: Points, share: Reals) -> None:
    """Both lengthen along the line between them: the large one only for a drop of some weight."""
    has_neck = drops.age[small] >= JUST_LANDED_SECONDS  # A drop that lands on another is part of it at once.
    drops.kind[small] = ABSORBED
    drops.time_left[small] = has_neck * NECK_SECONDS
    drops.opacity[small] *= has_neck

    both = np.concatenate([small, large])
    line = np.concatenate([line, line])
    pull = np.concatenate([np.ones(len(small)), 2 * share])
    heading = drops.heading[both]
    along_line = (heading * line.conj()).real  # Each turns to whichever end of the line is nearer.
    drops.heading[both] = unit(heading + line * np.copysign(2 * pull, along_line))
    drops.stretch[both] = np.maximum(drops.stretch[both], 1 + NECK_STRETCH * pull)
    drops.settling[both] = NECK_STEPS


def _give_lobes(store: DropStore, which: Indices, heading: Points) -> None:
    """The lobed outline fades in, under a copy of the old one that shrinks away like an absorbed drop."""
    old = store.duplicate(which)
    drops, before = store.current, store.previous
    drops.kind[old] = ABSORBED
    drops.radius[old] = 0
    drops.time_left[old] = NECK_SECONDS
    drops.old_outline[old] = 1
    drops.reshaped[which] = 1
    drops.outline[which] = drops.outline[which] % OUTLINES + OUTLINES
    drops.heading[which] = before.heading[which] = heading
    before.opacity[which] *= FIRST_OPACITY
    store.limit()


def _touching(drops: Drops, profile: Profile, elapsed: float) -> tuple[Indices, Indices]:
    """Pairs of drops. A fast runner crosses a speck between two searches, so the whole of its path counts."""
    free = ((drops.kind != ABSORBED) & (drops.time_left > LEAVING_SECONDS)).nonzero()[0]
    if len(free) < 2:
        return free[:0], free[:0]
    radius = drops.radius[free] * profile.merging
    half_path = drops.velocity[free] * (elapsed / 2)
    midway = drops.position[free] - half_path
    first, second = near_pairs(midway, radius + np.abs(half_path))

    # The gap between two drops goes from `gap - change` to `gap + change`. Find it at its least.
    gap = midway[first] - midway[second]
    change = half_path[first] - half_path[second] + 1e-12
    least_gap = gap - change * np.minimum(np.maximum((gap / change).real, -1), 1)
    touching = (np.abs(least_gap) < radius[first] + radius[second]).nonzero()[0]
    return free[first[touching]], free[second[touching]]


def _absorbers(drops: Drops, profile: Profile, first: Indices, second: Indices) -> tuple[Indices, Indices]:
    """Drops that absorb, and the smaller ones that each touches. None is absorbed twice, or does both."""
    if not len(first):
        return first, second
    older, newer = np.minimum(first, second), np.maximum(first, second)
    older_is_larger = drops.radius[older] >= drops.radius[newer]
    large = np.where(older_is_larger, older, newer)
    small = np.where(older_is_larger, newer, older)

    # A fading drop would take a fresh one with it, so it gives way instead.
    fading = fade_seconds(profile)
    gives_way = (drops.time_left[large] <= fading) & (drops.time_left[small] > fading)
    leaving = large[gives_way]
    drops.time_left[leaving] = np.minimum(drops.time_left[leaving], GIVING_WAY_SECONDS)

    absorber = np.full(drops.count, _NO_DROP)
    absorber[small] = np.where(gives_way, _NO_DROP, large)
    small = (absorber != _NO_DROP).nonzero()[0]
    # A drop that is itself absorbed passes on those that it would have absorbed.
    while len(passed := small[absorber[absorber[small]] != _NO_DROP]):
        absorber[passed] = absorber[absorber[passed]]
    return absorber[small], small
