"""New drops: when they land, where, and how large."""

import numpy as np

from ..profiles import Profile
from . import beads
from .arrays import PerPane, Reals, each_pane, power_law
from .conditions import Conditions
from .drops import LANDED, DropStore
from .drying import life_of, staying
from .glass import Glass

FRAME_AREA = 16 / 9
SPECK_RANGE, SPECK_SKEW = 4.0, 2.0  # The largest speck over the smallest, and how much rarer it is.
SPRAY_SIZE = 0.75  # Spray is finer than rain.
SPRAY_SPECKS = 3.0  # Specks in full spray, over those in rain.
SHORTEST_LIFE = 0.55  # The least share of a full life that a drop gets.
SPREAD_STEPS = 4
SPECK_FILL_SECONDS = 0.25  # Near their limit, specks take about this long to fill the room that is left.
# Where specks stay longer, fewer land, by this power, or they would fill the glass and all go together.
SPECK_SLOWING = 0.7
_BATCH = 256
_NONE = np.empty((4, 0))
_FINE_DIGITS = 1021  # The fraction of this times a random number is as good as a second random number.


class Arrivals:
    """A Poisson process with its own random numbers, so that the nth drop is the same whenever it lands."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._due = np.empty(0)  # The expected count at which each queued drop lands.
        self._draws = np.empty((4, 0))
        self._expected = 0.0

    def take(self, expected: float) -> Reals:
        """Advance by `expected` drops. Each that lands is a column of four uniform numbers."""
        self._expected += expected
        if len(self._due) and self._due[0] > self._expected:
            return _NONE
        while not len(self._due) or self._due[-1] <= self._expected:
            last = self._due[-1] if len(self._due) else 0.0
            draws = self._rng.random((max(int(self._expected - last), _BATCH), 5)).T
            self._due = np.append(self._due, last - np.log1p(-draws[4]).cumsum())
            self._draws = np.hstack([self._draws, draws[:4]])
        count = self._due.searchsorted(self._expected)
        landed, self._draws, self._due = self._draws[:, :count], self._draws[:, count:], self._due[count:]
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
        *,
        earlier: bool = False,
    ) -> None:
        """The rain of `dt` seconds. It lands now, or with `earlier` it has landed all through them."""
        rain = conditions.rain * glass.catch(profile, conditions)
        spray, low, high = conditions.spray * conditions.rain_share, profile.radius_min, profile.radius_max
        speck, specks = profile.speck_radius, profile.speck_rate * (rain + SPRAY_SPECKS * spray)
        if profile.speck_rate and profile.speck_limit:
            filling = min(dt, _speck_life(profile, rain)) if earlier else dt
            specks = specks / staying(profile, rain + SPRAY_SPECKS * spray) ** SPECK_SLOWING
            room = _room_for_specks(store, glass, profile)
            specks = np.minimum(specks, room / max(filling, SPECK_FILL_SECONDS))
        sources = (
            (profile.rate * rain, low, high, profile.size_skew),
            (specks, speck / SPECK_RANGE, speck, SPECK_SKEW),
            (profile.spray_rate * spray, low * SPRAY_SIZE, high * SPRAY_SIZE, profile.size_skew),
        )
        landed = []
        for stream, (rate, *sizes) in zip(self._streams, sources, strict=True):
            expected = rate * dt * glass.pane_areas / FRAME_AREA
            total = sum(each_pane(expected))
            if total and (draws := stream.take(total)).size:
                draws[0], draws[2] = power_law(draws[0], *sizes), glass.share_out(draws[2], expected)
                landed.append(draws)
        if not landed:
            return
        radius, across, down, chance = np.concatenate(landed, axis=1)
        position = glass.within_box(across, down)
        if glass.outline:
            held = glass.catches(position, chance * _FINE_DIGITS % 1, profile, conditions).nonzero()[0]
            position, radius, chance = position[held], radius[held], chance[held]
        position, radius, chance = beads.tear(position, radius, chance, profile)
        local_rain = glass.pane_values(rain + spray, position)
        life = life_of(radius, profile, local_rain, SHORTEST_LIFE + (1 - SHORTEST_LIFE) * chance)
        if earlier:
            age = chance * _FINE_DIGITS**2 % 1 * dt
            there = (age < life).nonzero()[0]
            store.add(
                position[there], radius[there], time_left=(life - age)[there], kind=LANDED, age=age[there]
            )
            return
        # It flattens outward as it hits, then draws back.
        store.add(
            position,
            radius,
            time_left=life,
            kind=LANDED,
            drawn_radius=radius * (1 + profile.spread),
            settling=SPREAD_STEPS,
            growth=(1 + profile.spread) ** 3,
        )


def _speck_life(profile: Profile, rain: PerPane) -> float:
    """That of a typical one."""
    return float(life_of(np.array(profile.speck_radius / 2), profile, rain, (1 + SHORTEST_LIFE) / 2).max())


def _room_for_specks(store: DropStore, glass: Glass, profile: Profile) -> PerPane:
    """How many more would fit on a whole frame as crowded as this glass."""
    drops = store.current
    specks = glass.density(drops.position, drops.radius <= profile.speck_radius) * FRAME_AREA
    return np.maximum(profile.speck_limit - specks, 0.0)
