"""Sprites in order of pane and size, so that one range of them holds all that a view of a pane can show."""

import math
from collections.abc import Sequence

import numpy as np

from ...glass.sheet import Sheet
from ...profiles import Profile
from ...water.arrays import Indices
from ...water.simulation import Water
from .. import optics
from ..constants import FAINTEST_DROP, FAINTEST_RIVULET
from ..opengl.vertex_data import SpriteRows
from .pane_view import PaneView

# Drops are sorted into sizes, each this many times the last. A pane's rivulets come after its largest drops.
SMALLEST, SIZE_STEP, SIZES = 0.001, 2**0.5, 14
GROUPS = SIZES + 1
# With distance, a film or a mist of this opacity fades out as a drop of this radius does. A veil goes sooner.
THICK_MIST, LARGE_DROP = 0.3, 0.03


def least_scale(water: Water, height: int) -> float:
    """Nothing shows on a pane whose unit of length spans fewer frame heights than this."""
    largest = float(water.drops.current.drawn_radius.max(initial=LARGE_DROP))
    return faintest(water.profile, height) / largest


def faintest(profile: Profile, height: int) -> float:
    """The radius of the smallest drop that is drawn, in frame heights."""
    return FAINTEST_DROP * optics.with_pixel(profile.defocus, height)


def coating_fade(water: Water, view: PaneView, faintest_drop: float) -> float:
    """1 nearby, falling to 0 with distance."""
    thickness = 1.0 if water.film.visible else min(water.mist.peak / THICK_MIST, 1.0)
    return min(max(view.scale * LARGE_DROP * thickness / faintest_drop - 1, 0.0), 1.0)


def first_size(view: PaneView, faintest_drop: float) -> int:
    """That of the smallest drops that the view can show."""
    steps = math.log(max(faintest_drop / view.scale, SMALLEST) / SMALLEST, SIZE_STEP)
    return min(int(steps), SIZES - 1)


def first_sizes(water: Water, views: Sequence[PaneView], height: int) -> tuple[int, ...]:
    """For each pane, over all its views. GROUPS: it is not seen."""
    firsts, faintest_drop = [GROUPS] * len(water.glass.tiles), faintest(water.profile, height)
    for view in views:
        firsts[view.pane] = min(firsts[view.pane], first_size(view, faintest_drop))
    return tuple(firsts)


class SpriteRanges:
    """`order` holds those of these rows of `table` that are of the `firsts` sizes, or larger."""

    def __init__(self, sheet: Sheet, table: SpriteRows, rows: Indices, firsts: Sequence[int]) -> None:
        now, before, tails = table.drops["current"], table.drops["previous"], table.segments["tail"]
        pane = sheet.pane_at(np.concatenate([now["drawn_position"], tails["position"]]))
        radius = np.maximum(now["drawn_radius"], before["drawn_radius"])
        steps = np.log(np.maximum(radius, SMALLEST) / SMALLEST) / math.log(SIZE_STEP)
        size = np.full(len(pane), SIZES)
        size[: len(steps)] = np.minimum(steps, SIZES - 1)
        rows = rows[(size >= np.take(firsts, pane)).take(rows)]
        group = (pane * GROUPS + size).take(rows).astype(np.uint8)
        self.order = rows.take(group.argsort(kind="stable"))
        self._starts = [0, *np.bincount(group, minlength=len(firsts) * GROUPS).cumsum().tolist()]
        self._widest_rivulet = float(tails["width"].max(initial=0))

    def seen_in(self, view: PaneView, faintest_drop: float) -> range:
        shows_rivulets = self._widest_rivulet * view.scale > faintest_drop * FAINTEST_RIVULET / FAINTEST_DROP
        first, last = first_size(view, faintest_drop), SIZES + shows_rivulets
        return range(self._starts[view.pane * GROUPS + first], self._starts[view.pane * GROUPS + last])
