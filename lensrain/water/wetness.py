"""Every kind of water on one glass."""

from typing import NamedTuple

from .drops import DropStore
from .film import Film
from .glass import Glass
from .mist import Mist
from .rivulets import Rivulets


class Wetness(NamedTuple):
    drops: DropStore
    rivulets: Rivulets
    mist: Mist
    film: Film

    def carry(self, old: Glass, new: Glass) -> None:
        """Spread it over a glass of another size. Mist and film are on a grid that fits any."""
        if new.home is old.home:
            return
        drops, nodes = self.drops, self.rivulets
        for places in (
            *(drops.current.position, drops.current.drawn_position, drops.previous.drawn_position),
            *(nodes.current.position, nodes.previous.position),
        ):
            offset = places - old.corner
            places[:] = new.within_box(offset.real / old.extent.real, offset.imag / old.extent.imag)
