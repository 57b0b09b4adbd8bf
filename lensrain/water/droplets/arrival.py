"""New drops: when they land, where, and how large."""

import numpy as np

from ...profiles import Profile
from ..arrays import PerPane, Reals, each_pane, power_law
from ..conditions import Conditions
from ..geometry.glass import Glass
from . import beads
from .drops import LANDED, DropStore
from .drying import life_of, staying

FRAME_AREA = 16 / 9
SPECK_RANGE, SPECK_SKEW = 4.0, 2.0  # The largest speck over the smallest, and how much rarer it is.
SPRAY_SIZE = 0.75  # Spray is finer than rain.
SPRAY_SPECKS = 3.0  # Specks in full spray, over those in rain.
SHORTEST_LIFE = 0.55  # The least share of a full life that a drop gets.
SPREAD_STEPS = 4  # After the one in which it lands, a drop takes this many to draw back.
SPECK_FILL_SECONDS = 0.25  # Near their limit, specks take about this long to fill the room that is left.
# Where specks stay n times longer, n to this power times fewer land. Otherwise they would fill the glass at
# once, and all dry together.
SPECK_SLOWING = 0.7
# Each landing has a column of random numbers from 0 to 1. These are its rows.
_SIZE, _ACROSS, _DOWN, _CATCH, _TEAR, _LIFE, _MOMENT = range(7)
_ROWS = 7
_BATCH = 256
_NONE = np.empty((_ROWS, 0))


class Arrivals:
    """A Poisson process with its own random numbers, so that the nth drop is the same whenever it lands."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._due = np.empty(0)  # The expected count at which each queued drop lands.
        self._draws = _NONE
        self._expected = 0.0

    def take(self, expected: float) -> Reals:
        """Advance by `expected` drops. Each that lands is a column of random numbers."""
        self._expected += expected
        if len(self._due) and self._due[0] > self._expected:
            return _NONE
        while not len(self._due) or self._due[-1] <= self._expected:
            last = self._due[-1] if len(self._due) else 0.0
            draws = self._rng.random((max(int(self._expected - last), _BATCH), _ROWS + 1)).T
            gaps = -np.log1p(-draws[_ROWS])
            self._due = np.concatenate([self._due, last + gaps.cumsum()])
            self._draws = np.concatenate([self._draws, draws[:_ROWS]], axis=1)
        count = self._due.searchsorted(self._expected)
        landed = self._draws[:, :count]
        self._draws, self._due = self._draws[:, count:], self._due[count:]
        return landed


class Rainfall:
    """The three streams that reach the glass: drops, specks and spray."""

    def __init__(self, seeds: np.random.SeedSequence) -> None:
        self._streams = [Arrivals(np.random.default_rng(child)) for child in seeds.spawn(3)]

    def land(
        self,
        store: DropStore,
        glass: Glass,
        profile: Profile,
        conditions: Conditions,
        dt: float,
        seconds: float,
    ) -> None:
        """Add the drops that land in the last `seconds` of a step of `dt`, which is about to be taken."""
        rain = conditions.rain * glass.catch(profile, conditions)
        spray = conditions.spray * conditions.rain_share
        low, high, speck = profile.radius_min, profile.radius_max, profile.speck_radius
        speck_rate = _speck_rate(store, glass, profile, rain + SPRAY_SPECKS * spray, seconds)
        sources = (
            (profile.rate * rain, low, high, profile.size_skew),
            (speck_rate, speck / SPECK_RANGE, speck, SPECK_SKEW),
            (profile.spray_rate * spray, low * SPRAY_SIZE, high * SPRAY_SIZE, profile.size_skew),
        )
        landed = []
        for stream, (rate, smallest, largest, skew) in zip(self._streams, sources, strict=True):
            expected = rate * seconds * glass.pane_areas / FRAME_AREA
            total = sum(each_pane(expected))
            draws = stream.take(total) if total else _NONE
            if draws.size:
                draws[_SIZE] = power_law(draws[_SIZE], smallest, largest, skew)
                draws[_DOWN] = glass.share_out(draws[_DOWN], expected)
                landed.append(draws)
        if not landed:
            return

        draws = np.concatenate(landed, axis=1)
        position = glass.within_box(draws[_ACROSS], draws[_DOWN])
        if glass.outline:
            caught = glass.catches(position, draws[_CATCH], profile, conditions).nonzero()[0]
            position, draws = position[caught], draws.take(caught, axis=1)
        position, radius, landing = beads.tear(position, draws[_SIZE], draws[_TEAR], profile)
        share_of_life = SHORTEST_LIFE + (1 - SHORTEST_LIFE) * draws[_LIFE][landing]
        life = life_of(radius, profile, glass.pane_values(rain + spray, position), share_of_life)
        age = draws[_MOMENT][landing] * seconds - dt  # At the start of the step.
        # It spreads as it hits, and then draws back. This step settles it too, so it starts one step wider.
        flattened = 1 + profile.spread * (SPREAD_STEPS + 1) / SPREAD_STEPS
        store.add(
            position,
            radius,
            age=age,
            time_left=life - age,
            kind=LANDED,
            drawn_radius=radius * flattened,
            settling=SPREAD_STEPS + 1,
            growth=flattened * (1 + profile.spread) ** 2,
        )


def _speck_rate(store: DropStore, glass: Glass, profile: Profile, rain: PerPane, dt: float) -> PerPane:
    """How many land on a whole frame in a second. Near their limit, they only fill the room that is left."""
    rate = profile.speck_rate * rain
    if not (profile.speck_rate and profile.speck_limit):
        return rate
    drops = store.current
    lasting_specks = (drops.radius <= profile.speck_radius) & (drops.time_left > dt)
    room = np.maximum(profile.speck_limit - glass.density(drops.position, lasting_specks) * FRAME_AREA, 0.0)
    fill_seconds = SPECK_FILL_SECONDS
    if dt > SPECK_FILL_SECONDS:  # In a long step, those that end make room for others.
        typical = life_of(np.array(profile.speck_radius / 2), profile, rain, (1 + SHORTEST_LIFE) / 2)
        fill_seconds = max(min(dt, float(typical.max())), SPECK_FILL_SECONDS)
    return np.minimum(rate / staying(profile, rain) ** SPECK_SLOWING, room / fill_seconds)
