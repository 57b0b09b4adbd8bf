"""Rivulets: the threads of water that runners leave, as chains of nodes along their paths.

A chain's last node rides on its runner, and is left behind once it is far enough from the one before. A
thread thins as it ages, unevenly, so that it pinches off in places first (Plateau and Rayleigh).
"""

import numpy as np

from ..profiles import Profile
from .arrays import Bools, Indices, Points, Reals
from .drops import Drops
from .table import Store, Table

MAX_NODES = 1024
MAX_RUNNERS = 64  # In a crowd only the largest runners leave rivulets.
LEAST_RUNNER = 0.005  # The radius below which none does, or the profile's blur if that is larger.
SPACING, SPACING_BLURS = 0.011, 2.0  # Nodes are at least this far apart, and further in a blur.
SECONDS = 5.0  # How long a thread lasts at rivulets 1...
SPEED_WEAR = 0.3  # ...and the runner's speed at which it lasts half as long, being spread thinner.
WIDTH, MAX_HALF_WIDTH = 0.3, 0.006  # A fresh thread's half-width: over its runner's radius, and at most.
HEAD_WIDTH, HEAD_LENGTH = 0.42, 1.6  # It swells to this width at the runner, over this length, in radii.
GROWN_LENGTH = 4.0  # In radii. A shorter thread swells less, or it would look like a stalk.
FADE = (0.6, 0.95)  # It is drawn fading into the runner between these distances, in radii.
FAR = 12.0  # In head lengths.
SWELL_WAVES = ((131.0, 0.4), (57.0, 0.4), (23.0, 0.3))  # Radians a frame height, and weight.
SWELL, PINCH = 0.33, 0.55  # How uneven a fresh thread is, and how much of its life the thinnest parts lose.
SHRINK_SHARE = 0.4  # The most of its width that a node loses in a step.
_SWELL_RATES, _SWELL_WEIGHTS = np.array(SWELL_WAVES).T[..., None]
LINGER = 0.3  # An ended node stays this long, as the pointed end of its neighbour's thread.


class DrawnNodes(Table):
    half_width: Reals
    clear_of_head: Reals  # Up to 0 well inside its runner, and 1 or more where it has left it.
    position: Points


class Nodes(DrawnNodes):
    """In order of `runner`, and from tail to head."""

    runner: Reals  # The id of the drop that left it.
    linked: Reals  # 1 if a thread joins it to the node before.
    riding: Reals  # 1 while it moves with its runner.
    distance: Reals  # Along the chain.
    fresh_width: Reals
    life: Reals
    pinch_age: Reals  # When it has thinned to nothing. Thin parts go before their `life` is up.
    age: Reals


class Rivulets(Store[Nodes, DrawnNodes]):
    def __init__(self) -> None:
        super().__init__(Nodes(), DrawnNodes())

    def follow(self, drops: Drops, dt: float) -> None:
        """Move each chain's head with its runner, and set every node's width for this step."""
        nodes = self.current
        self.begin_step()
        if not nodes.count:
            return
        nodes.age += dt
        heads = nodes.riding.nonzero()[0]
        target = nodes.fresh_width * np.sqrt(np.maximum(1 - nodes.age / nodes.pinch_age, 0))
        nodes.clear_of_head[:] = 1
        if len(heads):
            heads, drop = _still_ridden(nodes, heads, drops)
        if len(heads):
            nodes.distance[heads] += np.abs(drops.drawn_position[drop] - nodes.position[heads])
            nodes.position[heads], nodes.age[heads] = drops.drawn_position[drop], 0
            head = np.minimum(nodes.runner[heads].searchsorted(nodes.runner), len(heads) - 1)
            radius = (drops.drawn_radius[drop] * drops.presence[drop] + 1e-9)[head]
            behind = np.abs(nodes.distance[heads][head] - nodes.distance) / (HEAD_LENGTH * radius)
            behind[nodes.runner[heads][head] != nodes.runner] = FAR
            grown = np.minimum(nodes.distance[heads][head] / (GROWN_LENGTH * radius), 1)
            swell = HEAD_WIDTH * radius * grown * np.exp(-behind * behind)
            np.maximum(target, swell * (nodes.age < nodes.life), out=target)
            nodes.clear_of_head[:] = (np.minimum(behind, FAR) * HEAD_LENGTH - FADE[0]) / (FADE[1] - FADE[0])
        # A chain's loose ends come to a point.
        target *= nodes.linked
        target[:-1] *= np.maximum(nodes.linked[1:], nodes.riding[:-1])
        target[-1] *= nodes.riding[-1]
        np.maximum(target, nodes.half_width * (1 - SHRINK_SHARE), out=nodes.half_width)

    def extend(self, drops: Drops, runners: Indices, profile: Profile) -> None:
        """Give a new head to each runner that has gone far enough, and a chain to each that has none.

        `previous` is left as it was, so `follow` must come next.
        """
        runners = runners[drops.radius[runners] > max(LEAST_RUNNER, profile.defocus)]
        if len(runners) > MAX_RUNNERS:
            runners = np.sort(runners[drops.radius[runners].argpartition(-MAX_RUNNERS)[-MAX_RUNNERS:]])
        nodes = self.current
        heads = nodes.riding.nonzero()[0]
        heads, drop = _still_ridden(nodes, heads, drops)
        has_chain = np.zeros(drops.count, bool)
        has_chain[drop] = True
        starting = runners[~has_chain[runners]][: max(MAX_RUNNERS - len(heads), 0)]
        spacing = SPACING + SPACING_BLURS * profile.defocus
        far = nodes.distance[heads] - nodes.distance[heads - 1] > np.maximum(spacing, drops.radius[drop])
        heads, drop = heads[far], drop[far]
        if not (len(starting) or len(heads)):
            return

        nodes.riding[heads] = 0
        # A new chain is two nodes: its tail, and its head.
        source = np.concatenate([starting, starting, drop])
        is_head = np.arange(len(source)) >= len(starting)
        fresh = np.zeros(2 * len(starting))
        runner, distance = drops.id[source], np.concatenate([fresh, nodes.distance[heads]])
        unevenness = (_SWELL_WEIGHTS * np.sin(_SWELL_RATES * (distance + runner))).sum(axis=0)
        width = np.minimum(WIDTH * drops.radius[source] * drops.presence[source], MAX_HALF_WIDTH)
        life = profile.rivulets * SECONDS / (1 + np.abs(drops.velocity[source]) / SPEED_WEAR) + 1e-9
        nodes.grow(
            len(source),
            runner=runner,
            position=drops.drawn_position[source],
            linked=is_head,
            riding=is_head,
            distance=distance,
            half_width=np.concatenate([fresh, nodes.half_width[heads]]),
            fresh_width=width * (1 + SWELL * unevenness),
            life=life,
            pinch_age=life * (1 - PINCH / 2 + PINCH / 2 * unevenness),
        )
        nodes.select(nodes.runner.argsort(kind="stable"))

    def remove_ended(self) -> None:
        """At the cap, the nodes that are nearest their end give way. `follow` must come next."""
        nodes = self.current
        overdue = np.where(nodes.riding, -np.inf, nodes.age - nodes.life)
        limit = np.partition(overdue, MAX_NODES)[MAX_NODES] if nodes.count > MAX_NODES else LINGER
        nodes.select(_unlinked(nodes, overdue >= min(limit, LINGER)))

    def cut(self, which: Bools) -> None:
        """Remove these nodes, and the threads to them."""
        if which.any():
            self.select(_unlinked(self.current, which))


def _unlinked(nodes: Nodes, which: Bools) -> Indices:
    """Break the threads to these nodes, and return the others."""
    nodes.linked[1:][which[:-1]] = 0
    nodes.riding *= nodes.linked
    return (~which).nonzero()[0]


def _still_ridden(nodes: Nodes, heads: Indices, drops: Drops) -> tuple[Indices, Indices]:
    """The heads whose runners are still there, and those drops. The others stop riding."""
    runner = nodes.runner[heads]
    drop = drops.id.searchsorted(runner)
    there = drops.id.take(drop, mode="clip") == runner if drops.count else np.zeros(len(heads), bool)
    # A runner that has stopped for longer than its thread lasts has left it.
    there &= (nodes.age < nodes.life)[heads - 1]
    nodes.riding[heads] = there
    return heads[there], drop[there]
