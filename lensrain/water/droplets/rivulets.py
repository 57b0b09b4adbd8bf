"""Rivulets: the flat channels of water that runners leave, as chains of nodes along their paths.

A chain's last node rides on its runner, and is left behind once it is far enough from the one before. The
glass pins a channel's edges, so it narrows only a little as it drains, and fades away in patches.
"""

import numpy as np

from ...profiles import Profile
from ...table import Table
from ..arrays import Bools, Indices, Points, Reals
from ..conditions import Conditions
from ..store import Store
from .drops import ABSORBED, Drops
from .drying import staying

MAX_NODES = 1024
CROWDED_NODES, CROWDED_AGEING = 450, 10.0  # From this many, channels age faster: by this much at the cap.
MAX_RUNNERS = 32  # In a crowd only the largest runners leave rivulets.
LEAST_RUNNER = 0.005  # The radius below which none does, or the profile's blur if that is larger.
# Nodes are at least this far apart: in frame heights and further in a blur, and in runner radii.
SPACING, SPACING_BLURS, SPACING_RADII = 0.009, 2.0, 0.4
SECONDS = 5.0  # How long a channel lasts at rivulets 1, in heavy rain.
SHORTEST_LIFE = 0.3  # One that lasted less than this would be only a tail on its runner, so none is left.
# A channel lasts half as long at this speed of its runner, or at this relative speed of the air.
SPEED_WEAR, AIR_WEAR = 0.7, 0.52
# Widths, over the runner's: of a fresh channel, and of the part within HEAD_LENGTH radii of the runner.
WIDTH, HEAD_WIDTH, HEAD_LENGTH = 0.74, 0.92, 2.0
DRAINED_WIDTH, END_WIDTH = 0.78, 0.78  # Over a fresh channel's: as it dries, and at a loose end.
HEAD_FADE = 0.7  # It is drawn fading into the runner over this distance, in radii.
FADE_SHARE = 0.3  # The last share of its life, over which it fades.
FAR = 12.0  # In radii.
# Raggedness: of the width, of the middle's place in half-widths, and of the life.
SWELL, SWAY, PATCHINESS = 0.18, 0.27, 0.14
ROUGHNESS_STEP = 0.02  # In runner radii, between the entries of the table below.
ROUGHNESS_ENTRIES, ROUGHNESS_STRIDE = 8192, 1237
# A fast runner's nodes are far apart. It goes through the table no faster than this, or they would zigzag.
LONGEST_ROUGH_MOVE = 0.3  # In radii a step.
ROUNDING = 0.4  # The most of the way to the line between its neighbours that a node goes in a step.
WIDTH_EASING = 0.5  # The share of the way to its proper width that a node goes in a step.


def _roughness(count: int, wavelengths: tuple[float, float]) -> Reals:
    """Two rows of noise that wrap round, with a standard deviation of about 1. Wavelengths are in radii."""
    frequency = np.fft.rfftfreq(count, ROUGHNESS_STEP)
    band = (frequency > 1 / wavelengths[1]) & (frequency < 1 / wavelengths[0])
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random((2, len(frequency))))
    noise = np.fft.irfft(phases * band / np.sqrt(frequency + 1e-9))
    return np.asarray(2 * np.tanh(noise / noise.std() / 2))


_SWELLS, _SWAYS = _roughness(ROUGHNESS_ENTRIES, (2.2, 9.0))


class DrawnNodes(Table):
    half_width: Reals
    clear_of_head: Reals  # Its opacity, once clamped to 0 to 1: it fades into its runner, and as it dries.
    position: Points


class Nodes(DrawnNodes):
    """In order of `runner`, and from tail to head."""

    runner: Reals  # The id of the drop that left it.
    linked: Reals  # 1 if a segment joins it to the node before.
    riding: Reals  # 1 while it moves with its runner.
    distance: Reals  # Along the chain, in runner radii.
    roughness: Reals  # Its place in the table of roughness.
    fresh_width: Reals
    life: Reals
    age: Reals


class Rivulets(Store[Nodes, DrawnNodes]):
    """`room` multiplies the caps."""

    def __init__(self, room: float = 1.0) -> None:
        super().__init__(Nodes(), DrawnNodes())
        self._room = room

    def follow(self, drops: Drops, dt: float) -> None:
        """Move each chain's head with its runner, and set every node's width and opacity for this step."""
        nodes = self.current
        if nodes.count or self.previous.count:
            self.begin_step()
        if not nodes.count:
            return
        crowding = max(nodes.count / self._room - CROWDED_NODES, 0) / (MAX_NODES - CROWDED_NODES)
        nodes.age += dt * (1 + CROWDED_AGEING * crowding)
        heads = nodes.riding.nonzero()[0]
        if len(heads):
            heads, drop = _still_ridden(nodes, heads, drops)
            nodes.age[heads] = 0
        left = np.maximum(1 - nodes.age / nodes.life, -FADE_SHARE)
        width = nodes.fresh_width * (DRAINED_WIDTH + (1 - DRAINED_WIDTH) * left)
        opacity = np.multiply(left, 1 / FADE_SHARE, out=nodes.clear_of_head)
        ends = _loose_ends(nodes, heads)
        if len(heads):
            runner_width = _ride(nodes, heads, drops, drop, dt)
            chain, behind = _behind_heads(nodes, heads)
            nearness = np.exp(behind * behind * (-1 / HEAD_LENGTH**2))
            width += ((HEAD_WIDTH * runner_width)[chain] - width) * nearness
            np.minimum(opacity, behind * (1 / HEAD_FADE), out=opacity)
            # Just behind the runner, tension still rounds the corners of its path.
            nearness[ends] = nearness[heads] = 0
            _round_corners(nodes.position, np.sqrt(nearness[1:-1]) * ROUNDING)
        # A chain's loose ends are narrower, and fade into the glass.
        width[ends] *= END_WIDTH
        opacity[ends] = np.minimum(opacity[ends], 0)
        nodes.half_width += (width - nodes.half_width) * WIDTH_EASING

    def extend(self, drops: Drops, runners: Indices, profile: Profile, conditions: Conditions) -> None:
        """Give a new head to each runner that has gone far enough, and a chain to each that has none.

        `previous` is left as it was, so `follow` must come next.
        """
        seconds = profile.rivulets * SECONDS * float(staying(profile, conditions.rain))
        air_wear = 1 + (conditions.relative_speed / AIR_WEAR) ** 2
        if seconds / air_wear < SHORTEST_LIFE:
            return
        runners = runners[drops.radius[runners] > max(LEAST_RUNNER, profile.defocus)]
        most = round(MAX_RUNNERS * self._room)
        if len(runners) > most:
            runners = np.sort(runners[drops.radius[runners].argpartition(-most)[-most:]])
        nodes = self.current
        heads = nodes.riding.nonzero()[0]
        heads, drop = _still_ridden(nodes, heads, drops)
        has_chain = np.zeros(drops.count, bool)
        has_chain[drop] = True
        starting = runners[~has_chain[runners]][: max(most - len(heads), 0)]
        spacing = np.maximum(SPACING + SPACING_BLURS * profile.defocus, SPACING_RADII * drops.radius[drop])
        far = np.abs(nodes.position[heads] - nodes.position[heads - 1]) > spacing
        heads, drop = heads[far], drop[far]
        if not (len(starting) or len(heads)):
            return

        nodes.riding[heads] = 0
        # A new chain is two nodes: its tail, and its head.
        started = np.concatenate([starting, starting])
        source = np.concatenate([started, drop])  # The drop that leaves each new node.
        is_head = np.arange(len(source)) >= len(starting)
        # Each chain starts at another place in the table.
        roughness = np.concatenate([drops.outline[started] * ROUGHNESS_STRIDE, nodes.roughness[heads]])
        swell = _SWELLS.take(roughness.astype(np.intp) % ROUGHNESS_ENTRIES)
        width = WIDTH * _half_width(drops, source) * (1 + SWELL * swell)
        wear = air_wear + np.abs(drops.velocity[source] / SPEED_WEAR) ** 2
        nodes.grow(
            len(source),
            runner=drops.id[source],
            position=np.concatenate([drops.drawn_position[started], nodes.position[heads]]),
            linked=is_head,
            riding=is_head,
            distance=np.concatenate([np.zeros(len(started)), nodes.distance[heads]]),
            roughness=roughness,
            half_width=np.concatenate([width[: len(started)], nodes.half_width[heads]]),
            fresh_width=width,
            life=seconds * (1 + PATCHINESS * (swell - 1)) / wear + 1e-9,
        )
        nodes.select(nodes.runner.argsort(kind="stable"))

    def remove_ended(self) -> None:
        """Remove the nodes that have dried, once their neighbours have. `follow` must come next.

        At the cap, those that are nearest their end give way.
        """
        nodes = self.current
        if not nodes.count:
            return
        spent = nodes.age / nodes.life
        most = round(MAX_NODES * self._room)
        limit = min(np.partition(spent, most)[most], 1) if nodes.count > most else 1
        dry = (spent >= limit) & (nodes.riding == 0)
        apart = nodes.linked[1:] == 0  # For each node and the next.
        ended = dry.copy()
        ended[1:] &= dry[:-1] | apart
        ended[:-1] &= dry[1:] | apart
        if ended.any():
            nodes.select(_unlinked(nodes, ended))

    def cut(self, which: Bools) -> None:
        """Remove these nodes, and the segments to them."""
        if which.any():
            self.select(_unlinked(self.current, which))


def _loose_ends(nodes: Nodes, heads: Indices) -> Indices:
    """The first and last node of each chain, but for those that ride on a runner."""
    loose: Bools = nodes.linked == 0
    loose[:-1] |= loose[1:]
    loose[-1] = True
    loose[heads] = False
    return loose.nonzero()[0]


def _behind_heads(nodes: Nodes, heads: Indices) -> tuple[Indices, Reals]:
    """For each node: which of `heads` leads its chain, and how many radii ahead. With none, that is FAR."""
    runners = nodes.runner[heads]
    chain = np.minimum(runners.searchsorted(nodes.runner), len(heads) - 1)
    behind = np.abs(nodes.distance[heads][chain] - nodes.distance)
    behind[runners[chain] != nodes.runner] = FAR
    return chain, behind


def _unlinked(nodes: Nodes, which: Bools) -> Indices:
    """Break the segments to these nodes, and return the others."""
    nodes.linked[1:][which[:-1]] = 0
    nodes.riding *= nodes.linked
    return (~which).nonzero()[0]


def _still_ridden(nodes: Nodes, heads: Indices, drops: Drops) -> tuple[Indices, Indices]:
    """The heads whose runners are still there, and those drops. The others stop riding."""
    runner = nodes.runner[heads]
    drop = drops.id.searchsorted(runner)
    if drops.count:
        there = drops.id.take(drop, mode="clip") == runner
        there &= drops.kind.take(drop, mode="clip") != ABSORBED
    else:
        there = np.zeros(len(heads), bool)
    # A runner that has stopped for longer than its channel lasts has left it.
    there &= (nodes.age < nodes.life)[heads - 1]
    nodes.riding[heads] = there
    return heads[there], drop[there]


def _ride(nodes: Nodes, heads: Indices, drops: Drops, drop: Indices, dt: float) -> Reals:
    """Move these heads with these drops, swaying so that the two edges differ. Returns the half-widths."""
    half_width = _half_width(drops, drop)
    moved = np.abs(drops.velocity[drop]) * dt / (drops.drawn_radius[drop] + 1e-9)
    roughness = nodes.roughness[heads] + np.minimum(moved, LONGEST_ROUGH_MOVE) * (1 / ROUGHNESS_STEP)
    sway = _SWAYS.take(roughness.astype(np.intp) % ROUGHNESS_ENTRIES) * half_width
    nodes.position[heads] = drops.drawn_position[drop] + drops.heading[drop] * sway * (1j * SWAY * WIDTH)
    nodes.distance[heads] += moved
    nodes.roughness[heads] = roughness
    return half_width


def _round_corners(position: Points, share: Reals) -> None:
    """Move all but the first and last of these nodes toward the line between their neighbours."""
    chord = position[2:] - position[:-2] + 1e-12
    aside = ((position[1:-1] - position[:-2]) / chord).imag
    position[1:-1] -= chord * (1j * (aside * share))


def _half_width(drops: Drops, which: Indices) -> Reals:
    """Across its path, as it is drawn."""
    return drops.drawn_radius[which] * drops.presence[which] / np.sqrt(drops.stretch[which])
