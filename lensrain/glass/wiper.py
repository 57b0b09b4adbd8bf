"""Wiper: the game's handle on one arm, and how it is kept in step with the water."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .. import checks
from ..water.arm import MAX_GAP, Arm
from ..water.arrays import Reals
from ..water.simulation import Water
from .arrays import signed_areas

MAX_WIPERS = 16
SCREEN_REACH = 10  # How many frames off screen a 2D point may lie.
LEAST_SINE = 1e-3  # Of the arc.
LEAST_ON_GLASS = 0.05  # The share of its arc that must lie over its glass.
_PHASES = np.linspace(0, 1, 17)


class Wiper:
    """An arm that turns about `pivot`, by the shorter way, its tip going from `parked` to `swept`.

    The blade starts `inner` of the way out. Points are (x, y, z) for a Pane, and screen positions for LensRain.
    """

    def __init__(self, pivot: Any, parked: Any, swept: Any, *, inner: float = 0.3) -> None:
        expected = "an (x, y, z) point, or an (x, y) screen position"
        first = checks.array("pivot", pivot, (-1,), expected)
        if len(first) not in (2, 3):
            raise ValueError(f"pivot must be {expected}, not {len(first)} numbers")
        named = {"parked": parked, "swept": swept}.items()
        tips = [checks.array(name, tip, first.shape, "a point like the pivot") for name, tip in named]
        self._points = np.array([first, *tips])
        self._inner = checks.number("inner", inner, 0, 0.99)
        one, other = np.pad(self._points[1:] - first, ((0, 0), (0, 3 - len(first))))
        if not math.hypot(*np.cross(one, other)) > LEAST_SINE * math.hypot(*one) * math.hypot(*other):
            raise ValueError(
                "a wiper's parked and swept must be apart from its pivot, and 0.1 to 179.9 degrees apart"
            )
        self._phase = 0.0
        self._reached: tuple[float, float] | None = None  # The least and most assigned since an update.
        self._heights = np.zeros((len(_PHASES), 2))  # Of the blade's ends, as they follow a curved pane.
        self._set_aspect(16 / 9)

    @property
    def phase(self) -> float:
        """0 parked, 1 at the far end. Assigning it stops the motor, and the next update wipes up to there."""
        return self._phase

    @phase.setter
    def phase(self, value: float) -> None:
        self._phase = phase = checks.number("phase", value, 0, 1)
        least, most = self._reached or (phase, phase)
        self._reached = min(least, phase), max(most, phase)

    @property
    def blade(self) -> Reals:
        """The blade's inner end and its tip, as two rows."""
        heights = np.array([np.interp(self._phase, _PHASES, end) for end in self._heights.T])
        ends = self._arm.points(self._phase, np.array([self._inner, 1])) + heights[:, None] * self._arm.axis
        return np.asarray(ends if self._points.shape[1] == 3 else ends[:, :2] / (self._aspect, 1))

    def _set_aspect(self, aspect: float) -> None:
        self._aspect, points = aspect, self._points
        self._arm = Arm(
            points if points.shape[1] == 3 else np.pad(points * (aspect, 1), ((0, 0), (0, 1))), self._inner
        )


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
        swept = _samples(wiper)[..., :2] / (wiper._aspect, 1)
        if np.abs(wiper._points).max() > SCREEN_REACH or not (np.abs(swept - 0.5) < 0.5).all(axis=-1).any():
            raise ValueError(
                f"wipers[{nth}] is off the frame: screen positions run 0 to 1, and are not pixels"
            )


def mount_on_pane(wipers: Sequence[Wiper], corners: Reals) -> None:
    """Check that each sweeps these triangles, and make its blade follow their curve."""
    heights = [_heights_of_glass(wiper, corners) for wiper in wipers]
    for nth, height in enumerate(heights):
        if np.isfinite(height).mean() < LEAST_ON_GLASS:
            raise ValueError(
                f"wipers[{nth}] is off its pane: its blade must sweep over the glass, and near it"
            )
    for wiper, height in zip(wipers, heights, strict=True):
        ends = np.array([_filled(row)[[0, -1]] for row in height])
        ends = np.array([_filled(end) for end in ends.T]).T
        # At both ends of its arc the tip stays where the game put it.
        wiper._heights = ends - np.interp(_PHASES, (0, 1), ends[[0, -1], 1])[:, None]


def attach(wipers: Sequence[Wiper], water: Water) -> None:
    water.wipers.mount((wiper._points, wiper._inner, wiper.phase) for wiper in wipers)
    show(wipers, water)


def obey(wipers: Sequence[Wiper], water: Water) -> None:
    """Turn each blade whose phase the game has assigned, through every phase that it was given."""
    for nth, wiper in enumerate(wipers):
        if wiper._reached is not None:
            water.turn_wiper(nth, wiper._reached, wiper.phase)


def wipe(wipers: Sequence[Wiper], water: Water) -> None:
    """Start the motors, from wherever the game has just put the blades."""
    obey(wipers, water)
    show(wipers, water)
    water.wipe()


def show(wipers: Sequence[Wiper], water: Water) -> None:
    """Give each the phase that the water is drawn at."""
    for nth, wiper in enumerate(wipers):
        wiper._phase, wiper._reached = water.wiper_phase(nth), None
    fit_to_frame(wipers, water)


def fit_to_frame(wipers: Sequence[Wiper], water: Water) -> None:
    for wiper in wipers:
        if wiper._points.shape[1] == 2 and wiper._aspect != water.glass.aspect:
            wiper._set_aspect(water.glass.aspect)


def _samples(wiper: Wiper) -> Reals:
    """Points along the blade, in a row for each of _PHASES."""
    return wiper._arm.points(_PHASES[:, None], np.linspace(wiper._inner, 1, 6))


def _heights_of_glass(wiper: Wiper, corners: Reals) -> Reals:
    """How far the glass is from each sample, along the arm's axis; NaN where there is none near."""
    arm = wiper._arm
    (flat, height), samples = arm.in_plane(corners), arm.in_plane(_samples(wiper))[0]
    area = signed_areas(flat)
    facing = (np.abs(area) > 0) & (np.abs(height).min(axis=1) < arm.lengths[0] + np.ptp(height, axis=1))
    flat, height, area = flat[facing], height[facing], area[facing]
    opposite = ((np.roll(flat, 1, axis=1) - np.roll(flat, -1, axis=1)).conj() / (2 * area[:, None])).T.copy()
    start = (opposite * np.roll(flat, -1, axis=1).T).imag
    found = np.full(samples.shape, np.nan)
    for at, sample in np.ndenumerate(samples):
        shares = (opposite * sample).imag - start
        over = (shares >= -1e-9).all(axis=0)
        gaps = (shares[:, over] * height[over].T).sum(axis=0)
        if len(gaps) and np.abs(gaps).min() < MAX_GAP * arm.lengths[0]:
            found[at] = gaps[np.abs(gaps).argmin()]
    return found


def _filled(values: Reals) -> Reals:
    """With each NaN replaced from its neighbours, if it has any."""
    known = np.flatnonzero(np.isfinite(values))
    return np.interp(np.arange(len(values)), known, values[known]) if len(known) else values
