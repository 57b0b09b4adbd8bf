"""The drops on one glass."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Points, Reals
from .table import Store, Table

MAX_DROPS = 16384
MAX_RADIUS = 0.5

# Kinds. An absorbed drop has given its water to another, and is still seen flowing into it.
PLACED, LANDED, ABSORBED = range(3)

_FIRST_OPACITY = 0.1  # Above 0, so that a drop is on screen from the moment that it exists.


class DrawnDrops(Table):
    """The fields that are blended between two steps for drawing."""

    drawn_radius: Reals
    opacity: Reals
    presence: Reals  # 1, falling to 0 as it fades out.
    stretch: Reals  # Length over width.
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
    age: Reals
    time_left: Reals  # Until it has faded.
    bead_progress: Reals  # Toward shedding a bead.
    lobed: Reals  # 1 if its outline is still that of the drops that made it.
    settling: Reals  # The steps until the drawn radius and position reach the true ones.
    position: Points
    velocity: Points
    target_velocity: Points  # What the forces on it would bring it to.


class DropStore(Store[Drops, DrawnDrops]):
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

        Unless `at_once`, they appear over the current step, to `growth` times the size that they start at.
        """
        ids = np.arange(self.next_id, self.next_id + len(position))
        self.next_id += len(ids)
        fields.setdefault("drawn_radius", radius)
        new = self.append(
            len(ids), id=ids, position=position, drawn_position=position, radius=radius, **fields
        )
        if not at_once:
            self.previous.opacity[new] *= _FIRST_OPACITY
            self.previous.drawn_radius[new] /= growth
        drops = self.current
        if drops.count > MAX_DROPS:
            visibility = drops.opacity * drops.presence * drops.drawn_radius**2
            self.select(np.sort(np.argpartition(visibility, -MAX_DROPS)[-MAX_DROPS:]))

    def remove_ended(self) -> None:
        """Remove the drops whose time has run out. Until then they are there, unseen.

        `previous` is left as it was, so `begin_step` must follow.
        """
        lasting = (self.current.time_left > 0).nonzero()[0]
        if len(lasting) < self.current.count:
            self.current.select(lasting)


def settle(drops: Drops) -> None:
    """Bring what is drawn one step nearer to the truth, after a landing or a merge."""
    remaining = 1 - 1 / drops.settling
    for drawn, true in ((drops.drawn_radius, drops.radius), (drops.drawn_position, drops.position)):
        drawn -= true
        drawn *= remaining
        drawn += true
    np.maximum(drops.settling - 1, 1, out=drops.settling)
