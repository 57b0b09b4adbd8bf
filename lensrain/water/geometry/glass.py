"""The glass that the water sits on: the lens, or a windscreen that the game can move.

The water lives in the glass's own space, which is the screen as it was when the outline was first given. An
affine map, fitted to the outline's points, takes that to the screen as it is now.
"""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ...profiles import Outline, Profile
from ..arrays import Bools, Indices, PerPane, Points, Reals, unit
from ..conditions import Conditions
from .grid import GRID
from .tiles import BLOCK, Tile

MASK_SIZE = (640, 360)
LEAST_SIDE = 0.01
REACH = 1.0  # Glass that lies more than this many frames off screen stays dry.
# Beyond this scale, or this error of fit in frame heights, an outline is a new glass, not the old one moved.
MAX_RESCALE, MAX_MISFIT = 2.0, 0.08
PARTING_RADIUS = 0.17  # The air is slack this near to where it parts.
WAKE = 0.25  # The airflow over glass that faces backward, over that on glass that faces forward.
SKYWARD_GAIN = 0.6  # Facing the sky it catches (1 + this)^2 of the rain, and facing the ground (1 - this)^2.
LEE_SHELTER = 2.0  # How much air from behind, at top speed, keeps the rain off.
RAKE = 0.6  # How much of a push along the line of sight acts along the glass, which leans back.

Affine = tuple[complex, complex, complex]  # Takes z to a z + b conj(z) + c.
UNMOVED: Affine = (1 + 0j, 0j, 0j)


class Glass:
    """Never changes: `moved` and `resized` return another. An empty outline is the lens.

    It has one pane. A vehicle's glass, in glass/sheet.py, has several.
    """

    has_own_wiper = True  # With no wipers of the game's, it has one that crosses all of it.
    room = 1.0  # How many lenses' worth of rivulets it may have.

    def __init__(self, aspect: float, outline: Outline, home: "Glass | None" = None) -> None:
        self.aspect = aspect
        self.outline = outline
        self._home = home
        self.affine = UNMOVED  # From the glass to the screen.
        self._widening = 1.0  # Of the screen, for a frame of another shape.
        self.misfit = 0.0
        self.corner: complex
        self.extent: complex
        if home is None:
            points = np.clip(outline or [(0, 0), (1, 1)], -REACH, 1 + REACH) * (aspect, 1)
            self.corner = complex(*points.min(axis=0))
            self.extent = complex(*np.maximum(np.ptp(points, axis=0), LEAST_SIDE))
        else:
            self.corner, self.extent = home.corner, home.extent
            self._fit(home._points(), self._points())

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy shares the masks that have been drawn, or draws them again."""
        if self._home is None:
            return unmoved, (self.aspect, self.outline)
        return Glass, (self.aspect, self.outline, self._home)

    @property
    def home(self) -> "Glass":
        """The glass as first given, whose screen is the water's space."""
        return self._home or self

    @property
    def area(self) -> float:
        return self.extent.real * self.extent.imag

    @property
    def longest_run(self) -> float:
        """No drop can go further than this in a straight line, and stay on its pane."""
        return abs(self.extent)

    @cached_property
    def wetted_area(self) -> float:
        """The part of `area`, which is the bounding box's, that lies inside the outline."""
        return self.area * (max(float(self.home._inside.mean()), LEAST_SIDE) if self.outline else 1.0)

    @property
    def pane_areas(self) -> PerPane:
        """Those of their bounding boxes."""
        return self.area

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        return (Tile(self.corner, self.extent),)

    @cached_property
    def cell_size(self) -> PerPane:
        """The shorter side of a cell."""
        return min(self.extent.real / GRID[0], self.extent.imag / GRID[1])

    @cached_property
    def blocks(self) -> tuple[Points, Points]:
        """For each block of cells in the grid: its place, and the sides of its cells."""
        places, cell_sides = np.zeros((2, GRID[1] // BLOCK, GRID[0] // BLOCK), complex)
        for tile in self.tiles:
            own = tuple(slice(cells.start // BLOCK, cells.stop // BLOCK) for cells in tile.cells)
            places[own], cell_sides[own] = tile.centres(BLOCK), tile.cell_sides
        return places, cell_sides

    @cached_property
    def scale(self) -> float:
        """Lengths on the screen over lengths on the glass; 0 if the map is a mirror."""
        a, b, _ = self.affine
        return float(max(abs(a) ** 2 - abs(b) ** 2, 0) ** 0.5)

    @cached_property
    def turn(self) -> complex:
        """The rotation from the glass to the screen."""
        return self.affine[0] / abs(self.affine[0])

    @cached_property
    def to_frame(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """The affine map to places from the frame's centre: its two columns, and its shift."""
        origin, right, down = self.to_screen(np.array([0, 1, 1j])).tolist()
        right, down, origin = right - origin, down - origin, origin - complex(self.aspect, 1) / 2
        return (right.real, right.imag, down.real, down.imag), (origin.real, origin.imag)

    @cached_property
    def to_grid(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """The two rows of the affine map from (u, v, 1) in the frame, v up, to the grid."""
        origin, right, up = (self.from_screen(np.array([1j, self.aspect + 1j, 0])) - self.corner).tolist()
        terms = (right - origin, up - origin, origin)
        return (
            tuple(term.real / self.extent.real for term in terms),
            tuple(term.imag / self.extent.imag for term in terms),
        )

    def moved(self, outline: Outline) -> "Glass":
        if outline and len(outline) == len(self.outline):
            moved = Glass(self.aspect, outline, self.home)
            if 1 / MAX_RESCALE < moved.scale < MAX_RESCALE and moved.misfit < MAX_MISFIT:
                return moved
        return Glass(self.aspect, outline)

    def resized(self, aspect: float) -> "Glass":
        home = unmoved(aspect, self.home.outline)
        return home.moved(self.outline) if self._home else home

    def stretched(self, aspect: float) -> "Glass":
        """For drawing the same water in a frame of another shape."""
        view = Glass(self.aspect, self.outline, self._home)
        view.aspect, view._widening = aspect, aspect / self.aspect
        if self.outline:
            view.mask = self.mask
        return view

    def to_screen(self, places: Points) -> Points:
        seen = mapped(places, self.affine)
        return seen if self._widening == 1 else seen + seen.real * (self._widening - 1)

    def from_screen(self, places: Points) -> Points:
        a, b, c = self.affine
        places = places + places.real * (1 / self._widening - 1)
        return (a.conjugate() * (places - c) - b * (places - c).conj()) / self.scale**2

    def pushes(
        self, places: Points, profile: Profile, conditions: Conditions
    ) -> tuple[Points | complex, Points | complex]:
        """Along the glass: weight, in g, and the airflow, over the speed of travel."""
        to_glass = self.turn.conjugate()
        inertia = profile.inertia * (conditions.lateral_g * to_glass + 1j * RAKE * conditions.forward_g)
        weight = conditions.gravity * to_glass - inertia
        if not conditions.relative_speed:
            return weight, 0j
        outward = places - self.within_box(0.5, profile.airflow_y)
        facing = conditions.ahead * (1 if conditions.ahead > 0 else WAKE)
        air = outward * (facing / (np.abs(outward) + PARTING_RADIUS)) - conditions.sideways * to_glass
        return weight, air

    def catch(self, profile: Profile, conditions: Conditions) -> PerPane:
        """The rain that lands where most does, over what a level lens in still air would catch."""
        falling = (1 - SKYWARD_GAIN * conditions.gravity_forward) ** 2
        facing = conditions.relative_speed * conditions.ahead
        return falling / (1 + LEE_SHELTER * max(-facing, 0)) + profile.headwind * max(facing, 0)

    def rain_share(self, profile: Profile, conditions: Conditions) -> PerPane:
        """The share of spray, mist and film that it gets."""
        return 1.0

    def catches(self, places: Points, chance: Reals, profile: Profile, conditions: Conditions) -> Bools:
        """Which of the drops that fall on its box at that rate stay. `chance` is random, from 0 to 1."""
        return self.covers(places)

    def pane_values(self, values: PerPane, places: Points) -> PerPane:
        """For each place, the value of its pane."""
        return values

    def density(self, places: Points, counted: Bools) -> PerPane:
        """How many of the counted places lie on a unit of area."""
        return np.count_nonzero(counted) / self.wetted_area

    def share_out(self, down: Reals, weights: PerPane) -> Reals:
        """From random numbers to a `down` for `within_box`, which picks each pane by its weight."""
        return down

    def within_box(self, across: Reals | float, down: Reals | float) -> Points:
        """The places these shares of the way across and down the glass's bounding box."""
        return np.asarray(self.corner + across * self.extent.real + down * (1j * self.extent.imag))

    def cells(self, places: Points) -> Indices:
        """Flat indices into the grid. A place beyond the box gets the nearest cell."""
        columns = (places.real - self.corner.real) * (GRID[0] / self.extent.real)
        rows = (places.imag - self.corner.imag) * (GRID[1] / self.extent.imag)
        return np.ravel_multi_index((rows.astype(np.intp), columns.astype(np.intp)), GRID[::-1], mode="clip")

    def holds(self, places: Points, radii: Reals) -> NDArray[np.bool_]:
        """Whether some of each drop is still on the glass."""
        offset = places - (self.corner + self.extent / 2)
        past_sides = abs(offset.real) - self.extent.real / 2
        past_ends = abs(offset.imag) - self.extent.imag / 2
        held = np.maximum(past_sides, past_ends) < radii
        if not self.outline:
            return held
        return held & self.covers(places - radii * unit(offset))

    def covers(self, places: Points) -> NDArray[np.bool_]:
        """Whether places in the box are inside a windscreen's outline."""
        return self.home._inside.take(self.cells(places))

    @cached_property
    def mask(self) -> NDArray[np.uint8]:
        """255 where the frame shows the windscreen and 0 elsewhere, top row first."""
        return _filled(np.array(self.outline), MASK_SIZE, trim=True)

    @cached_property
    def _inside(self) -> NDArray[np.bool_]:
        offset = self._points() - self.corner
        in_box = np.stack([offset.real / self.extent.real, offset.imag / self.extent.imag], axis=1)
        return _filled(in_box, GRID, trim=False).ravel() > 0

    def _points(self) -> Points:
        return np.array([complex(x * self.aspect, y) for x, y in self.outline])

    def _fit(self, before: Points, after: Points) -> None:
        terms = np.stack([before, before.conj(), np.ones_like(before)], axis=1)
        solution = np.linalg.lstsq(terms, after, rcond=None)[0]
        self.affine = tuple(solution.tolist())
        self.misfit = float(abs(terms @ solution - after).max())


def mapped(places: Points, affine: Affine) -> Points:
    a, b, c = affine
    return places if affine == UNMOVED else a * places + b * places.conj() + c


@lru_cache(maxsize=8)
def unmoved(aspect: float, outline: Outline) -> Glass:
    """Shared, so that a camera cut does not draw the same masks again."""
    return Glass(aspect, outline)


def _filled(points: Reals, size: tuple[int, int], *, trim: bool) -> NDArray[np.uint8]:
    """A polygon in a picture that spans 0 to 1. Trimming its edge keeps filtering from reaching past it."""
    picture = Image.new("L", (size[0] + 2, size[1] + 2))
    # The border of one texel takes the trimmed line where the outline runs along the frame's edge.
    corners = points * size + 1
    corners -= (points <= 0) * 0.5
    ImageDraw.Draw(picture).polygon(corners.ravel().tolist(), fill=255, outline=0 if trim else 255)
    return np.asarray(picture)[1:-1, 1:-1]
