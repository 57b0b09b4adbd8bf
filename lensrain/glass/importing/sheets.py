"""Splitting glass into sheets: smooth stretches, each of one layer of one window. Lengths are in metres.

Every triangle faces away from the cabin. So two that continue each other run along their common edge in
opposite directions, while two layers of one window run along it the same way.
"""

import itertools
from typing import NamedTuple

import numpy as np

from ...water.arrays import Bools, Indices, Reals
from ..arrays import dot, length
from ..welding import cell_keys, groups
from .surface import Surface

CREASE = np.cos(np.radians(40))  # A sharper bend parts two windows, or a window and its rim.
FACET_CREASE = np.cos(
    np.radians(65)
)  # A strip that bends away by less is a coarse window's facet, not a rim.
SEAM = 0.006  # Pieces this near each other are one window.
SEAM_ALIGNMENT = np.cos(np.radians(20))
LEAST_SEAM = 0.05  # The share of its outline along which a piece must meet another.
# A sheet's width is twice its area over its outline: all of a strip's width, and half of a square's.
SLIVER_WIDTH, RIM_WIDTH = 0.025, 0.08
RIM_LENGTH = 10  # In widths.
MAX_SHEETS = 256
_MAX_SEAM_POINTS, _POINTS_PER_CELL = 150_000, 6  # These bound the work on a mesh that is all seams.


class OpenEdges(NamedTuple):
    triangle: Indices
    start: Reals
    step: Reals  # to the end


def split(glass: Surface, side: Indices | None = None) -> list[Surface]:
    """Largest first, without rims and slivers. Triangles whose `side` differs are kept apart."""
    side = np.zeros(len(glass.corners), np.intp) if side is None else side
    start, end = glass.vertices.ravel(), np.roll(glass.vertices, -1, axis=1).ravel()
    count = int(start.max()) + 1
    edge, opposite = _matches(end * count + start, start * count + end, most=3)
    one, other = edge // 3, opposite // 3
    smooth = _continue(glass, side, one, other)
    piece = groups(len(glass.corners), one[smooth], other[smooth])
    edges = _open_edges(glass, edge[smooth])
    joined, is_seam = _join_at_seams(glass, piece, edges, side)
    sheet = joined[piece]

    area = np.bincount(sheet, glass.areas)
    outline = np.bincount(sheet[edges.triangle], length(edges.step) * ~is_seam, len(area))
    width = 2 * area / np.maximum(outline, np.sqrt(area))
    narrow = (width < SLIVER_WIDTH) | ((width < RIM_WIDTH) & (area > RIM_LENGTH * width**2))
    bent = _continue(glass, side, one, other, FACET_CREASE)
    strip, window = sheet[one[bent]], sheet[other[bent]]
    is_facet = narrow[strip] & (width[strip] >= SLIVER_WIDTH) & ~narrow[window]
    owner = np.arange(len(area))
    owner[strip[is_facet]] = window[is_facet]
    sheet = owner[sheet]
    area = np.bincount(sheet, glass.areas, len(area))
    largest = np.argsort(-area, kind="stable")
    return [glass[np.flatnonzero(sheet == label)] for label in largest[~narrow[largest]][:MAX_SHEETS]]


def _open_edges(glass: Surface, closed: Indices) -> OpenEdges:
    """An edge's index is that of the corner where it starts."""
    is_open = np.ones(glass.vertices.size, bool)
    is_open[closed] = False
    start, end = (at.reshape(-1, 3)[is_open] for at in (glass.corners, np.roll(glass.corners, -1, axis=1)))
    return OpenEdges(np.flatnonzero(is_open) // 3, start, end - start)


def _join_at_seams(glass: Surface, piece: Indices, edges: OpenEdges, side: Indices) -> tuple[Indices, Bools]:
    """A label for each piece, shared by those that meet with no common vertices, and the edges that meet."""
    lengths = length(edges.step)
    counts = np.ceil(lengths / max(SEAM, lengths.sum() / _MAX_SEAM_POINTS)).astype(np.intp)
    edge, nth = _runs(counts)
    points = edges.start[edge] + edges.step[edge] * ((nth + 0.5) / counts[edge])[:, None]
    triangle = edges.triangle[edge]
    here, there = _across_seams(points, (edges.step / lengths[:, None])[edge])
    smooth = _continue(glass, side, triangle[here], triangle[there])
    here, there = here[smooth], there[smooth]

    owner, count = piece[triangle], int(piece.max()) + 1
    pairs, votes = np.unique(owner[here] * count + owner[there], return_counts=True)
    one, other = np.divmod(pairs, count)
    meet = votes >= LEAST_SEAM * np.bincount(owner, minlength=count)[one]
    joined = groups(count, one[meet], other[meet])
    # The two edges of one narrow strip face each other too, but are no seam.
    closed = (joined[owner[here]] == joined[owner[there]]) & (owner[here] != owner[there])
    return joined, np.bincount(edge[here[closed]], minlength=len(counts)) > counts / 2


def _across_seams(points: Reals, along: Reals) -> tuple[Indices, Indices]:
    """Each point of an open edge that has one, and the nearest point of an edge that runs the other way."""
    cells = points / (2 * SEAM)
    keys = cell_keys(cells)
    best, nearest = np.full(len(points), SEAM), np.full(len(points), -1)
    for offset in itertools.product((-0.5, 0.5), repeat=3):
        here, there = _matches(cell_keys(cells + offset), keys, _POINTS_PER_CELL)
        opposed = dot(along[here], along[there]) < -SEAM_ALIGNMENT
        here, there = here[opposed], there[opposed]
        gap = length(np.cross(points[here] - points[there], along[there]))
        np.minimum.at(best, here, gap)
        nearer = gap == best[here]
        nearest[here[nearer]] = there[nearer]
    return np.flatnonzero(nearest >= 0), nearest[nearest >= 0]


def _continue(glass: Surface, side: Indices, one: Indices, other: Indices, crease: float = CREASE) -> Bools:
    return np.asarray((dot(glass.normals[one], glass.normals[other]) > crease) & (side[one] == side[other]))


def _matches(wanted: Indices, keys: Indices, most: int) -> tuple[Indices, Indices]:
    """Pairs of indices at which the two are equal: up to `most` for each of `wanted`."""
    order = keys.argsort()
    first, last = (keys[order].searchsorted(wanted, side) for side in ("left", "right"))
    which, nth = _runs(np.minimum(last - first, most))
    return which, order[first[which] + nth]


def _runs(counts: Indices) -> tuple[Indices, Indices]:
    """Each index as many times as its count, and which of those times it is."""
    which = np.arange(len(counts)).repeat(counts)
    return which, np.arange(len(which)) - (counts.cumsum() - counts)[which]
