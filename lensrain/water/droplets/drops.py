"""The drops on one glass."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ...table import Table
from ..arrays import Indices, Points, Reals
from ..store import Store

MAX_DROPS = 16384
MAX_RADIUS = 0.5
OUTLINES = 4096

# Kinds. An absorbed drop has given its water to another, and is still seen flowing into it.
PLACED, LANDED, ABSORBED = range(3)

FIRST_OPACITY = 0.02  # Above 0, so that a drop is on screen from the moment that it exists.


class DrawnDrops(Table):
    """The fields that are blended between two steps for drawing."""

    drawn_radius: Reals
    opacity: Reals
    presence: Reals  # 1, falling to 0 as it fades out.
    stretch: Reals  # Length over width.
    drawn_speed: Reals  # The shutter smears it by this.
    drawn_position: Points
    heading: Points  # The unit direction of its fat end.


class Drops(DrawnDrops):
    """In order of `id`."""

    DEFAULTS: ClassVar[Mapping[str, complex]] = {
        "kind": PLACED,
        "opacity": 1,
        "presence": 1,
        "stretch": 1,
        "settling": 1,
        "heading": 1j,
    }

    id: Reals
    kind: Reals
    radius: Reals
    age: Reals  # Below 0 at the start of the step in which it lands.
    time_left: Reals  # Until it has faded.
    bead_progress: Reals  # Toward shedding a bead.
    outline: Reals  # Picks its shape and how it lies: a number below OUTLINES, plus OUTLINES if it is lobed.
    reshaped: Reals  # 1 on the step over which a new outline fades in.
    old_outline: Reals  # 1 for a copy of a reshaped drop, which shows its old outline fading out.
    settling: Reals  # The steps until the drawn radius and position reach the true ones.
    position: Points
    velocity: Points
    target_velocity: Points  # What the forces on it would bring it to.


class DropStore(Store[Drops, DrawnDrops]):
    USUALLY_EQUAL: ClassVar[Mapping[str, str]] = {"drawn_radius": "radius", "drawn_position": "position"}

    def __init__(self, next_id: int = 0) -> None:
        super().__init__(Drops(), DrawnDrops())
        self.next_id = next_id

    def add(
        self,
        position: Points,
        radius: ArrayLike,
        *,
        at_once: bool = False,
        growth: float = 1.0,
        **fields: ArrayLike,
    ) -> None:
        """Append drops. `time_left` must be given.

        Unless `at_once`, they fade in over the current step, while their radius grows `growth` times.
        """
        ids = np.arange(self.next_id, self.next_id + len(position))
        self.next_id += len(ids)
        fields.setdefault("drawn_radius", radius)
        fields.setdefault("drawn_position", position)
        new = self.append(
            len(ids), id=ids, outline=ids % OUTLINES, position=position, radius=radius, **fields
        )
        if not at_once:
            self.previous.opacity[new] *= FIRST_OPACITY
            self.previous.drawn_radius[new] /= growth
        self.limit()

    def duplicate(self, which: Indices) -> slice:
        """Append copies of these drops, with ids of their own. `limit` must follow."""
        self.previous.repeat(which)
        new = self.current.repeat(which)
        self.current.id[new] = np.arange(self.next_id, self.next_id + len(which))
        self.next_id += len(which)
        return new

    def limit(self) -> None:
        """At the cap, the least visible give way."""
        drops = self.current
        if drops.count > MAX_DROPS:
            visibility = drops.opacity * drops.presence * drops.drawn_radius**2
            self.select(np.sort(np.argpartition(visibility, -MAX_DROPS)[-MAX_DROPS:]))

    def remove_ended(self, within: float) -> None:
        """Remove the drops whose time has run out, or will `within` these seconds.

        `previous` is left as it was, so `begin_step` must follow.
        """
        lasting = (self.current.time_left > within).nonzero()[0]
        if len(lasting) < self.current.count:
            self.current.select(lasting)


def settle(drops: Drops, steps: float) -> None:
    """Bring what is drawn this many steps nearer to the truth, after a landing or a merge."""
    steps_left = np.maximum(drops.settling - steps, 0)
    remaining = steps_left / drops.settling
    for drawn, true in ((drops.drawn_radius, drops.radius), (drops.drawn_position, drops.position)):
        drawn -= true
        drawn *= remaining
        drawn += true
    np.maximum(steps_left, 1, out=drops.settling)
    drops.reshaped.fill(0)
