"""The windows in a mesh of glass: which they are, which side is wet, and which is the windscreen."""

import warnings
from typing import NamedTuple

import numpy as np

from ...water.arrays import Points, Reals
from ..arrays import area_vectors, dot, length, signed_areas
from ..limits import MAX_PANES, SIDES
from ..vehicle import Vehicle
from ..welding import distinct, welded
from . import layers, sheets
from .flattening import flatten
from .surface import Surface

WELD = (1e-6, 1e-4)  # The least and the most that welding reaches. In metres, like the next two.
ON_THE_GLASS = 0.01
WIDEST_DIVIDER = 0.15  # Between the halves of a windscreen.
LONGEST_GLASS = 15  # Glass that spans more metres than this, or less than one, has its tolerances scaled.
FACES_AHEAD = 0.1  # The least cosine between a windscreen's normal and `forward`.
SQUEEZED = 0.5  # A triangle left with less of its area when laid flat is part of a rounded edge.


class Window(NamedTuple):
    """In the game's units. Flat x cross y points out of the wet side."""

    corners: Reals
    flat: Points


def find(corners: Reals, inside: Reals | None, vehicle: Vehicle, for_wipers: bool) -> list[Window]:
    """The windscreen first, and the rest by size."""
    if not length(area_vectors(corners)).any():
        raise ValueError("vertices and triangles hold no usable glass: no triangle has any area")
    span = float(np.ptp(corners, axis=(0, 1)).max())
    unit = float(np.clip(vehicle.metre, span / LONGEST_GLASS, span))
    glass = _cleaned(corners / unit)
    if inside is None:
        cabin = _cabin(glass, vehicle)
    elif glass.distance_to(cabin := inside / unit) < ON_THE_GLASS:
        raise ValueError(
            "inside lies on the glass: give a point well within the cabin, such as the driver's eye"
        )

    found = layers.outermost(sheets.split(glass.facing_away_from(cabin)))
    found = [part for sheet in found for part in _in_flat_parts(sheet, vehicle)]
    found = _windscreen_first(_of_pane_size(found, unit / vehicle.metre), vehicle, for_wipers)
    if len(found) > MAX_PANES:
        warnings.warn(
            f"lensrain: the mesh has {len(found)} windows, and only the largest {MAX_PANES} are kept",
            stacklevel=3,
        )
    return [_laid_flat(sheet, unit) for sheet in found[:MAX_PANES]]


def _cleaned(corners: Reals) -> Surface:
    """Welded, without the triangles that this collapses, and with one of each that is there twice."""
    points = corners.reshape(-1, 3)
    shortest_edges = length(corners - np.roll(corners, 1, axis=1)).min(axis=1)
    tolerance = float(np.clip(np.median(shortest_edges) / 20, *WELD))
    vertices = welded(points, tolerance)
    places = points[np.unique(vertices, return_index=True)[1]]
    glass = Surface(places[vertices].reshape(-1, 3, 3), vertices.reshape(-1, 3))
    kept = np.sort(distinct(glass.vertices))
    kept = kept[glass.areas[kept] > 0.01 * tolerance**2]
    if not len(kept):
        raise ValueError("vertices and triangles hold no usable glass: every triangle is a sliver")
    return glass[kept]


def _cabin(glass: Surface, vehicle: Vehicle) -> Reals:
    """A point that the wet sides face away from. Where there is glass all round, its middle will do."""
    size = np.sqrt(glass.area)
    # A lone window goes through its middle. It is wet on top, or else in front, or else away from the origin.
    sideways = vehicle.right * np.copysign(1, dot(glass.centre, vehicle.right))
    below = glass.centre - size * (0.1 * vehicle.up + 0.02 * vehicle.forward + 0.01 * sideways)
    # The more the glass all faces one way, the further behind it the cabin is.
    cabin = below
    for _ in range(3):  # Hollow glass faces one way only when seen from further back.
        facing = glass.facing_away_from(cabin).mean_normal
        cabin = below - size * facing * length(facing) ** 3
    return np.asarray(cabin)


def _in_flat_parts(sheet: Surface, vehicle: Vehicle) -> list[Surface]:
    """Glass that goes all round the cabin is cut into its front, back, sides and top."""
    if length(sheet.mean_normal) > 0.9 or flatten(sheet)[1]:
        return [sheet]
    axes = np.array([vehicle.forward, vehicle.right, 0.4 * vehicle.up])
    return sheets.split(sheet, np.einsum("ti,ai->ta", sheet.normals, np.vstack([axes, -axes])).argmax(axis=1))


def _of_pane_size(found: list[Surface], to_metres: float) -> list[Surface]:
    """Largest first."""
    if not found:
        raise ValueError("vertices and triangles hold no usable glass, but only rims and slivers")
    sizes = np.array([np.ptp(sheet.corners, axis=(0, 1)).max() for sheet in found]) * to_metres
    if not SIDES[0] <= sizes.max() <= SIDES[1]:
        raise ValueError(
            f"vertices hold no usable glass: the largest window measures {sizes.max():.3g} m, and a pane "
            f"{SIDES[0]:g} to {SIDES[1]:g} m. Set metre to the mesh's units in one metre"
        )
    return sorted((found[nth] for nth in np.flatnonzero(sizes >= SIDES[0])), key=lambda sheet: -sheet.area)


def _windscreen_first(found: list[Surface], vehicle: Vehicle, for_wipers: bool) -> list[Surface]:
    """It is the window that looks largest from straight ahead."""

    def seen_from_ahead(sheet: Surface) -> float:
        ahead = dot(sheet.normals, vehicle.forward)
        sideways = np.abs(dot(sheet.normals, vehicle.right))
        return float((sheet.areas * ahead)[(ahead > FACES_AHEAD) & (ahead > sideways / 2)].sum())

    windscreen = max(found, key=seen_from_ahead)
    rest = [sheet for sheet in found if sheet is not windscreen]
    if not for_wipers:
        return [windscreen, *rest]
    if not seen_from_ahead(windscreen):
        raise ValueError("wipers need a windscreen, and no window faces forward: pass the mesh's own forward")
    halves = [sheet for sheet in rest if _are_halves(windscreen, sheet, vehicle)][:1]
    return [sum(halves, windscreen), *(sheet for sheet in rest if sheet not in halves)]


def _are_halves(one: Surface, other: Surface, vehicle: Vehicle) -> bool:
    """Whether these mirror each other across a narrow bar, as a divided windscreen's two sides do."""
    left, right = sorted((dot(sheet.corners, vehicle.right) for sheet in (one, other)), key=np.mean)
    return bool(
        abs(right.min() - left.max()) < WIDEST_DIVIDER
        and abs(np.log(one.area / other.area)) < 0.2
        and length(np.cross(one.centre - other.centre, vehicle.right)) < WIDEST_DIVIDER
        and dot(one.mean_normal, other.mean_normal) > 0.3
    )


def _laid_flat(sheet: Surface, unit: float) -> Window:
    flat, _ = flatten(sheet)
    share = signed_areas(flat) / sheet.areas
    kept = share >= SQUEEZED * min(share.max(), 1)
    return Window(sheet.corners[kept] * unit, flat[kept] * unit)
