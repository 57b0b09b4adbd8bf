"""Drops that touch become one: the smaller drains into the larger through a neck, over a few steps."""

import numpy as np

from ..profiles import Profile
from .contacts import near_pairs
from .drops import LANDED, MAX_RADIUS, SHEET, Drops, Indices, Points, unit

DRAIN_STEPS = 4
NECK = 0.9  # The extra length of a drop that drains into one of its own size.
LANDING_SECONDS = 0.3


def find_contacts(drops: Drops, profile: Profile, dt: float) -> None:
    """Start each drop that touches a larger one draining into it."""
    free = ((drops.draining == 0) & (drops.kind < SHEET) & (drops.left > 0)).nonzero()[0]
    if len(free) < 2:
        return
    # A fast runner crosses a speck between two steps, so the whole of its sweep counts.
    radius, step = drops.radius[free] * profile.merging, drops.velocity[free] * dt
    midway = drops.position[free] - step / 2
    first, second = near_pairs(midway, radius + np.abs(step) / 2)
    gap, closing = midway[first] - midway[second], step[first] - step[second]
    when = -(gap * closing.conj()).real / (np.abs(closing) ** 2 + 1e-18)
    nearest = gap + closing * np.minimum(np.maximum(when, -0.5), 0.5)
    touching = (np.abs(nearest) < radius[first] + radius[second]).nonzero()[0]
    if not len(touching):
        return

    older, newer = np.sort([free[first[touching]], free[second[touching]]], axis=0)
    older_wins = drops.radius[older] >= drops.radius[newer]
    host, guest = np.where(older_wins, older, newer), np.where(older_wins, newer, older)
    # A drop that is about to drain takes in no other; that one finds the merged drop later.
    leaving = np.zeros(drops.count, bool)
    leaving[guest] = True
    steady = ~leaving[host]
    drops.host[guest[steady]] = drops.id[host[steady]]
    drops.draining[guest[steady]] = DRAIN_STEPS


def drain(drops: Drops, profile: Profile) -> None:
    """One step of every merge. Volume, momentum and the centre of mass are kept."""
    guest = drops.draining.nonzero()[0]
    if not len(guest):
        return
    host = np.minimum(drops.id.searchsorted(drops.host[guest]), drops.count - 1)
    alive = (drops.id[host] == drops.host[guest]) & (drops.draining[host] != 1) & (drops.kind[host] < SHEET)
    drops.draining[guest[~alive]] = 0
    guest, host = guest[alive], host[alive]

    steps = drops.draining[guest]
    held, host_held = drops.radius[guest] ** 3, drops.radius[host] ** 3
    kept = held * (1 - 1 / steps) ** 2
    given = held - kept
    towards = drops.position[host] - drops.position[guest]
    slide = towards * (host_held / (host_held + held) / steps)
    # What is given arrives from where the guest was, and the host makes up for the slide of what is kept.
    moment = -(given * towards + kept * slide)
    if not profile.run_speed:
        # Where nothing runs, a landing must not nudge its neighbour either.
        settled = (drops.age > LANDING_SECONDS) | (drops.kind != LANDED)
        slide, moment = (part * (settled[host] & settled[guest]) for part in (slide, moment))
    _reach_for(drops, guest, host, towards, held / host_held * (steps / DRAIN_STEPS))

    drops.radius[guest] = np.where(steps > 1, np.cbrt(kept), drops.radius[guest] / 2)
    drops.position[guest] += slide
    drops.draining[guest] = steps - 1
    volume = drops.radius**3
    np.add.at(volume, host, given)
    share = given / volume[host]
    np.add.at(drops.position, host, moment / volume[host])
    np.add.at(drops.velocity, host, share * (drops.velocity[guest] - drops.velocity[host]))
    np.add.at(drops.left, host, share * np.maximum(drops.left[guest] - drops.left[host], 0))
    drops.radius[host] = np.minimum(np.cbrt(volume[host]), MAX_RADIUS)
    gone = guest[steps == 1]
    drops.left[gone] = drops.opacity[gone] = 0


def _reach_for(drops: Drops, guest: Indices, host: Indices, towards: Points, likeness: np.ndarray) -> None:
    """The neck: both drops lengthen along the line between them, the host only for a guest of some weight."""
    both = np.concatenate([guest, host])
    line = np.tile(unit(towards), 2)
    pull = np.concatenate([np.ones(len(guest)), np.minimum(likeness, 1)])
    heading = drops.heading[both]
    nearer_end = np.copysign(2 * pull, (heading * line.conj()).real)
    drops.heading[both] = unit(heading + line * nearer_end)
    drops.stretch[both] = np.maximum(drops.stretch[both], 1 + NECK * pull)
