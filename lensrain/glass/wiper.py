"""Wiper: the game's handle on one arm."""

import copy
import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from pyglm import glm

from ..arguments import checks
from ..water.arrays import Points, Reals
from ..water.simulation import STEP, Water
from ..water.wiping.arm import ArmPlace
from ..water.wiping.motors import Motor
from . import mounts
from .arrays import FARTHEST, length
from .shape import PaneShape

MAX_WIPERS = 16
SCREEN_REACH = 10  # How many frames off screen a 2D point may lie.
LEAST_SINE = 1e-3  # Of the arc.


class Wiper:
    """An arm that turns about `pivot`, by the shorter way, its tip going from `parked` to `swept`.

    The blade starts `inner` of the way out. Points are (x, y, z) for a Pane, and (x, y) for LensRain.
    It is one real arm, so it wipes every rain that has it.
    """

    def __init__(self, pivot: Any, parked: Any, swept: Any, *, inner: float = 0.3) -> None:
        expected = "an (x, y, z) point, or an (x, y) screen position"
        first = checks.array("pivot", pivot, (-1,), expected)
        if len(first) not in (2, 3):
            raise ValueError(f"pivot must be {expected}, not {len(first)} numbers")
        parked = checks.array("parked", parked, first.shape, "a point like the pivot")
        swept = checks.array("swept", swept, first.shape, "a point like the pivot")
        self._points = np.array([first, parked, swept])
        if np.abs(self._points).max() > FARTHEST:
            raise ValueError(f"a wiper's points must be within {FARTHEST:g} of the origin")
        self._inner = checks.number("inner", inner, 0, 0.99)
        one, other = _in_3d(self._points[1:] - first)
        if not math.hypot(*np.cross(one, other)) > LEAST_SINE * math.hypot(*one) * math.hypot(*other):
            raise ValueError(
                "a wiper's parked and swept must be apart from its pivot, and 0.1 to 179.9 degrees apart"
            )
        self._motor = Motor()
        self._aspect = 16 / 9
        if len(first) == 3:
            self._mount = mounts.in_own_plane(self._points, self._inner)
        else:
            self._mount = mounts.on_screen(self._points, self._inner, self._aspect)

    @property
    def phase(self) -> float:
        """0 parked, 1 at the far end. Assigning it stops the motor, and the next update wipes up to there."""
        return self._motor.phase_at(self._motor.clock - STEP)  # The picture of the water runs a step behind.

    @phase.setter
    def phase(self, value: float) -> None:
        phase = checks.number("phase", value)
        checks.number("phase", round(phase, 5), 0, 1)  # An animation may overshoot by a hair.
        self._motor.jump(min(max(phase, 0.0), 1.0))

    @property
    def blade(self) -> Reals:
        """The blade's inner end and its tip, as two rows."""
        return self._along_arm(self.phase, np.array([self._inner, 1]))

    @property
    def matrix(self) -> glm.mat4:
        """Its turn about its pivot from parked. Draw the game's mesh of the arm at `model * matrix`."""
        # A screen's x is stretched, so that the turn is round on the screen.
        stretch = np.array([self._aspect if self._points.shape[1] == 2 else 1, 1, 1])
        turn = self._axes(self.phase, stretch).T @ self._axes(0.0, stretch) * stretch / stretch[:, None]
        pivot = _in_3d(self._points)[0]
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = turn, pivot - turn @ pivot
        return glm.mat4(*matrix.T.ravel().tolist())

    def _axes(self, phase: float, stretch: Reals) -> Reals:
        """As rows: along the arm, across it, and out of the glass. Its tip follows a curved pane."""
        along = self._pivot_to_tip(phase) * stretch
        normal = np.cross(self._pivot_to_tip(0.25) * stretch, self._pivot_to_tip(0.75) * stretch)
        across = np.cross(normal, along)
        axes = np.array([along, across, np.cross(along, across)])
        return np.asarray(axes / length(axes)[:, None])

    def _pivot_to_tip(self, phase: float) -> Reals:
        pivot, tip = _in_3d(self._along_arm(phase, np.array([0.0, 1])))
        return np.asarray(tip - pivot)

    def _along_arm(self, phase: float, out: Reals) -> Reals:
        arm, locate = self._mount
        # It stays as far from the glass as the game put its three points.
        pivot, parked, swept = self._points - locate(arm.places(np.array([0.0, 0, 1]), np.array([0.0, 1, 1])))
        clearance = pivot + np.outer(out, parked + (swept - parked) * phase - pivot)
        return np.asarray(locate(arm.places(phase, out)) + clearance)


def _in_3d(points: Reals) -> Reals:
    return points if points.shape[1] == 3 else np.pad(points, ((0, 0), (0, 1)))


def parked_copy(wiper: Wiper) -> Wiper:
    twin = Wiper(*wiper._points, inner=wiper._inner)
    twin._mount = wiper._mount
    return twin


def wipers_of(value: Iterable[Wiper], dimensions: int) -> tuple[Wiper, ...]:
    wipers = tuple(value) if isinstance(value, Iterable) else None
    if wipers is None or not all(isinstance(wiper, Wiper) for wiper in wipers):
        raise TypeError(f"wipers must be a list of Wiper, not {value!r:.60}")
    if len(wipers) > MAX_WIPERS or len(set(wipers)) < len(wipers):
        raise ValueError(f"wipers must be at most {MAX_WIPERS} different ones, for one glass")
    if any(wiper._points.shape[1] != dimensions for wiper in wipers):
        raise ValueError("wipers need (x, y, z) points on a Pane, and (x, y) screen positions on a LensRain")
    return wipers


def check_on_screen(wipers: Sequence[Wiper]) -> None:
    for nth, wiper in enumerate(wipers):
        swept = wiper._mount.locate(wiper._mount.swept_places())
        if np.abs(wiper._points).max() > SCREEN_REACH or not (np.abs(swept - 0.5) < 0.5).all(axis=-1).any():
            raise ValueError(
                f"wipers[{nth}] is off the frame: screen positions run 0 to 1, and are not pixels"
            )


def mount_on_pane(wipers: Sequence[Wiper], corners: Reals, flat: Points) -> None:
    """Check that each sweeps these triangles, and make its blade follow their curve."""
    if not wipers:
        return
    unit = float(np.ptp(corners, axis=(0, 1)).max())
    shape = PaneShape(corners / unit, flat / unit)
    found = [mounts.on_pane(wiper._points, wiper._inner, shape, unit) for wiper in wipers]
    if None in found:
        raise ValueError(
            f"wipers[{found.index(None)}] is off its pane: it must lie near the glass, and sweep it"
        )
    for wiper, mount in zip(wipers, filter(None, found), strict=True):
        wiper._mount = mount


def stand_ins(others: tuple[Wiper, ...], own: tuple[Wiper, ...]) -> tuple[Wiper, ...]:
    """For another rain's wipers, which must not be rewound: `own` if they are alike, or else copies."""
    return own if _shapes(own) == _shapes(others) else copy.deepcopy(others)


def _shapes(wipers: tuple[Wiper, ...]) -> list[object]:
    return [(wiper._points.tolist(), wiper._inner) for wiper in wipers]


def arm_on_screen(wiper: Wiper) -> tuple[Motor, ArmPlace]:
    return wiper._motor, ArmPlace(tuple(complex(x, y) for x, y in wiper._points.tolist()), wiper._inner)


def rewind(wipers: Sequence[Wiper], water: Water) -> None:
    """`water` is from a snapshot, and has copies of their motors. Set the real ones back to match."""
    for wiper, mounted in zip(wipers, water.wipers.mounted, strict=False):
        wiper._motor.rewind_to(mounted.motor)
        mounted.motor = wiper._motor


def fit_to_frame(wipers: Sequence[Wiper], water: Water) -> None:
    for wiper in wipers:
        if wiper._points.shape[1] == 2 and wiper._aspect != water.glass.aspect:
            wiper._aspect = water.glass.aspect
            wiper._mount = mounts.on_screen(wiper._points, wiper._inner, wiper._aspect)
