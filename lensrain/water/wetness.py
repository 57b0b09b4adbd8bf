"""Every kind of water on one glass."""

from typing import NamedTuple

import numpy as np

from .coating.film import Film
from .coating.mist import Mist
from .droplets.drops import LANDED, MAX_DROPS, PLACED, DropStore
from .droplets.rivulets import Rivulets
from .geometry.glass import Glass


class Wetness(NamedTuple):
    drops: DropStore
    rivulets: Rivulets
    mist: Mist
    film: Film

    def carry(self, old: Glass, new: Glass, rng: np.random.Generator) -> None:
        """Spread it over a glass of another size, as densely as before. Mist and film fit any."""
        if (new.home.aspect, new.home.outline) == (old.home.aspect, old.home.outline):
            return
        drops, nodes = self.drops, self.rivulets
        for places in (
            drops.current.position,
            drops.current.drawn_position,
            drops.previous.drawn_position,
            nodes.current.position,
            nodes.previous.position,
        ):
            offset = places - old.corner
            places[:] = new.within_box(offset.real / old.extent.real, offset.imag / old.extent.imag)
        growth = new.wetted_area / old.wetted_area
        if growth < 1:
            self._thin(growth, rng)
        elif growth > 1:
            self._fill(growth - 1, new, rng)

    def _thin(self, share: float, rng: np.random.Generator) -> None:
        """Keep this share of the drops and rivulets, and every drop that the game placed."""
        drops, nodes = self.drops.current, self.rivulets.current
        runners, chain = np.unique(nodes.runner, return_inverse=True)
        kept = (rng.random(drops.count) < share) | (drops.kind == PLACED)
        # A rivulet goes with its runner, if that is still there.
        has_runner = np.isin(runners, drops.id)
        stays = np.where(has_runner, np.isin(runners, drops.id[kept]), rng.random(len(runners)) < share)
        self.rivulets.cut(~stays[chain])
        self.drops.select(kept.nonzero()[0])

    def _fill(self, share: float, glass: Glass, rng: np.random.Generator) -> None:
        """Scatter copies of the drops that landed: this many for each."""
        store, drops = self.drops, self.drops.current
        landed = (drops.kind == LANDED).nonzero()[0]
        if not len(landed):
            return
        count = min(int(share * len(landed) * glass.area / glass.wetted_area + rng.random()), MAX_DROPS)
        places = glass.within_box(*rng.random((2, count)))
        places = places[glass.holds(places, np.full(count, 1e-9))]
        new = store.duplicate(rng.choice(landed, len(places)))
        drops.position[new] = drops.drawn_position[new] = store.previous.drawn_position[new] = places
        store.limit()
