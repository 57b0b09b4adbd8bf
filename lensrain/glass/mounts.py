"""Where a wiper's arm swings: on the screen, in the plane of its own points, or over a pane."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..water.arrays import Points, Reals
from ..water.wiping.arm import Arm
from .arrays import dot, length
from .shape import PaneShape

LEAST_ON_GLASS = 0.05  # The share of its arc that must lie over its pane.
MAX_GAP = 0.35  # How far from the glass its points may be, over its length.
_PHASES = np.linspace(0, 1, 17)[:, None]


class WiperMount(NamedTuple):
    arm: Arm
    locate: Callable[[Points], Reals]  # From the arm's flat places to the game's points.

    def swept_places(self) -> Points:
        return self.arm.places(_PHASES, np.linspace(self.arm.inner, 1, 8)).ravel()


def on_screen(points: Reals, inner: float, aspect: float) -> WiperMount:
    arm = Arm(points[:, 0] * aspect + 1j * points[:, 1], inner)
    return WiperMount(arm, partial(_on_plane, np.zeros(2), np.array([1 / aspect, 0]), np.array([0, 1])))


def in_own_plane(points: Reals, inner: float) -> WiperMount:
    parked, swept = points[1:] - points[0]
    x, y = (axis / length(axis) for axis in (parked, np.cross(np.cross(parked, swept), parked)))
    arm = Arm(np.asarray(dot(points - points[0], x) + 1j * dot(points - points[0], y), complex), inner)
    return WiperMount(arm, partial(_on_plane, points[0], x, y))


def on_pane(points: Reals, inner: float, shape: PaneShape, unit: float) -> WiperMount | None:
    """None if the wiper is off the pane. `unit` is the shape's, in the game's units."""
    places = np.array([shape.project(point / unit) for point in points])
    mount = WiperMount(Arm(places, inner), partial(_on_shape, shape, unit))
    near = length(mount.locate(places) - points).max() < MAX_GAP * min(mount.arm.lengths) * unit
    if near and shape.on_mesh[shape.nodes(mount.swept_places())].mean() >= LEAST_ON_GLASS:
        return mount
    return None


def _on_plane(origin: Reals, x: Reals, y: Reals, places: Points) -> Reals:
    return np.asarray(origin + np.outer(places.real, x) + np.outer(places.imag, y))


def _on_shape(shape: PaneShape, unit: float, places: Points) -> Reals:
    return shape.locate(places) * unit
