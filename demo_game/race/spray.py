"""Plumes. A puff's position follows from where its bike was when it left the tyre, so nothing is stored."""

from typing import NamedTuple

import numpy as np

from .race import TEAMS, Race
from .riding import TOP_SPEED
from .track import FloatArray

LIFE = 1.0  # seconds
RATE = 26  # puffs a second from each bike
TYRE = -0.95  # metres along the bike
CARRIED = 0.9  # of the bike's speed, which a puff starts with
DRAG_SECONDS = 0.5
PUDDLE_BOOST = 1.6
FRINGE = 0.25  # spray thinner than this is only the edge of a plume, and does not reach the lens
GOLDEN = (5**0.5 - 1) / 2
_JITTER = np.random.default_rng(0).uniform(-1, 1, (251, len(TEAMS), 4))


class Puffs(NamedTuple):
    """Each array has one element for each puff."""

    centre: FloatArray
    radius: FloatArray
    density: FloatArray
    age: FloatArray  # 0 to 1
    spin: FloatArray
    s: FloatArray
    bike: FloatArray
    rank: (
        FloatArray  # 0 to 1, spread evenly along a plume: where there are too many, the highest are left out
    )


def plumes(race: Race, time: float, wetness: float) -> Puffs:
    serial = int(time * RATE) - np.arange(int(LIFE * RATE))
    then, jitter = race.at(serial / RATE), _JITTER[serial % len(_JITTER)]
    along, across, upward, spin = np.moveaxis(jitter, -1, 0)
    seconds = np.broadcast_to((time - serial / RATE)[:, None], then.s.shape)
    age, pace, track = seconds / LIFE, then.speed / TOP_SPEED, race.track
    carried = then.speed * CARRIED * DRAG_SECONDS * (1 - np.exp(-seconds / DRAG_SECONDS))
    s = then.s + TYRE + carried * (1 + 0.06 * along)
    d = then.d + carried * np.sin(then.heading) + 0.6 * age * across
    billow = age**0.42 * (0.55 + 0.7 * pace)
    height = 0.1 + billow * (0.72 + 0.25 * upward)
    water = wetness * (1 - track.shelter(then.s)) * (1 + PUDDLE_BOOST * track.puddle_depth(then.s, then.d))
    density = water * np.sqrt(pace) * (pace * 8).clip(0, 1) * (1 - age) ** 2.2
    bike = np.indices(s.shape)[1]
    return Puffs(
        centre=track.point(s, d, height).reshape(-1, 3),
        radius=0.16 + 1.2 * billow.ravel(),
        density=density.ravel(),
        age=age.ravel(),
        spin=(np.pi * spin + age).ravel(),
        s=s.ravel(),
        bike=bike.ravel(),
        rank=(serial[:, None] + bike).ravel() * GOLDEN % 1,
    )


def spray_at(puffs: Puffs, point: FloatArray, *, own: bool) -> float:
    """How deep a point is in the plumes, 0 to 1. The player's own counts only if `own`."""
    reach = ((puffs.centre - point) ** 2).sum(axis=1) / (puffs.radius + 0.6) ** 2
    thickness = puffs.density * np.exp(-reach) * np.where(puffs.bike == 0, 0.3 * own, 1)
    return float(1 - np.exp(-2.2 * max(thickness.sum() - FRINGE, 0)))
