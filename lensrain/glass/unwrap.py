"""Laying a mesh flat with as little stretch as it allows, so that drops are round all over it.

The triangles are unfolded about their shared edges, which is exact for glass that is bent one way. The gaps
that a dome leaves are closed by as-rigid-as-possible fitting, with equal weights.
"""

import numpy as np

from ..water.arrays import Indices, Points, Reals, unit
from .arrays import area_vectors, dot, length, principal_axes, rasterised, signed_areas, tangents
from .welding import welded

FLAT = 1e-4  # How far from its plane a flat pane may stray, over its size.
WELD = (3e-6, 2e-4)  # The least and the most that welding reaches, over its size.
SEAM = 2e-3  # Uvs nearer than this, over the largest of them, are one.
FITS, SOLVER_STEPS = 6, 40
MAX_FOLDED, MAX_OVERLAP, MAX_STRETCH = 0.01, 0.1, 2.5
_TEST_SIZE = 512
_ADVICE = "use Pane.from_mesh, or give one layer of glass that curves less than a half dome"


def best_plane(vertices: Reals) -> tuple[Points, float]:
    """The vertices on the plane that fits them best, and how far they stray from it, over their size."""
    centred = vertices - vertices.mean(axis=0)
    height, y, x = (dot(centred, axis) for axis in principal_axes(vertices))
    return x + 1j * y, float(np.abs(height).max() / max(np.ptp(x), 1e-300))


def unwrap(corners: Reals) -> Points:
    """The flat place of each corner of each triangle."""
    flat, warp = best_plane(corners.reshape(-1, 3))
    if warp < FLAT:
        return flat.reshape(-1, 3)
    triangles = vertex_labels(corners)
    whole = (triangles != np.roll(triangles, 1, axis=1)).all(axis=1)  # Welding may collapse a sliver.
    unfolded = _unfolded(_laid_apart(corners[whole]), triangles[whole])
    places = _fitted(unfolded, triangles[whole], int(triangles.max()) + 1)
    flat = places[triangles[whole]]

    wanted, area = signed_areas(unfolded), signed_areas(flat)
    folded = np.abs(wanted)[wanted * area <= 0].sum() > MAX_FOLDED * np.abs(wanted).sum()
    stretch = np.abs(_edges(flat)) / np.abs(_edges(unfolded))
    if (
        folded
        or np.percentile(np.maximum(stretch, 1 / (stretch + 1e-9)), 98) > MAX_STRETCH
        or _overlaps(flat)
    ):
        raise ValueError(
            f"triangles cannot be unwrapped, since they do not lie flat without folding: {_ADVICE}"
        )
    return places[triangles]


def from_uvs(corners: Reals, uvs: Points) -> Points:
    """The uvs, scaled and sheared so that on average a length in them is the same length on the glass."""
    areas, usable = length(area_vectors(corners)), np.abs(signed_areas(uvs)) > 1e-14 * np.abs(uvs).max() ** 2
    if areas[usable].sum() < 0.99 * areas.sum() or _overlaps(uvs):
        raise ValueError(
            "uvs must give each part of the pane an area of its own: leave them out to unwrap it"
        )
    # Corners that meet on the glass must meet in the uvs too.
    ids, flat = vertex_labels(corners).ravel(), uvs.ravel()
    first = np.empty(ids.max() + 1, complex)
    first[ids] = flat
    if np.abs(first[ids] - flat).max() > SEAM:
        raise ValueError(
            "uvs must have no seam, which water could not cross: leave them out to unwrap the pane"
        )
    steps = tangents(corners[usable], uvs[usable])
    pair = np.array([steps.real, steps.imag])
    weights = np.abs(signed_areas(uvs[usable]))
    metric = np.einsum("ati,bti,t->ab", pair, pair, weights / weights.sum())
    (a, _), (b, c) = np.linalg.cholesky(metric)
    return np.asarray(a * uvs.real + b * uvs.imag + 1j * c * uvs.imag)


def vertex_labels(corners: Reals) -> Indices:
    """An index for each corner, which those at one place share. A coarse mesh is welded across wider gaps."""
    size = float(np.ptp(corners, axis=(0, 1)).max())
    shortest = float(length(corners - np.roll(corners, 1, axis=1)).min())
    tolerance = min(max(shortest / 20, WELD[0] * size), WELD[1] * size)
    return welded(corners.reshape(-1, 3), tolerance).reshape(-1, 3)


def _edges(flat: Points) -> Points:
    return np.roll(flat, -1, axis=1) - flat


def _laid_apart(corners: Reals) -> Points:
    """Each triangle in a plane of its own."""
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    base = length(first)
    return np.stack(
        [0 * base, base, (dot(first, second) + 2j * length(area_vectors(corners))) / base], axis=1
    )


def _unfolded(apart: Points, triangles: Indices) -> Points:
    """Each triangle beside the neighbour that it was reached from, going outward from a middle one."""
    ids, own = triangles.tolist(), apart.tolist()
    sharing: dict[frozenset[int], list[int]] = {}
    for index, (a, b, c) in enumerate(ids):
        for edge in ((a, b), (b, c), (c, a)):
            sharing.setdefault(frozenset(edge), []).append(index)
    counts = set(map(len, sharing.values()))
    if 1 not in counts or max(counts) > 2:
        raise ValueError(f"triangles cannot be unwrapped, since they are closed or branch: {_ADVICE}")

    def spread(first: int) -> dict[int, list[complex]]:
        placed, queue = {first: own[first]}, [first]
        for index in queue:
            for i, j, k in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
                for other in sharing[frozenset((ids[index][i], ids[index][j]))]:
                    if other not in placed:
                        ends = ids[other].index(ids[index][i]), ids[other].index(ids[index][j])
                        placed[other] = _beside(own[other], ends, *(placed[index][n] for n in (i, j, k)))
                        queue.append(other)
        if len(placed) < len(ids):
            raise ValueError("triangles cannot be unwrapped, since they are in pieces: use Pane.from_mesh")
        return placed

    rough = spread(0)
    centres = np.array([sum(rough[index]) for index in range(len(ids))])
    placed = spread(int(np.abs(centres - centres.mean()).argmin()))
    return np.array([placed[index] for index in range(len(ids))])


def _beside(
    own: list[complex], ends: tuple[int, int], start: complex, end: complex, away: complex
) -> list[complex]:
    """A triangle of either winding with its `ends` at `start` and `end`, on the far side from `away`."""
    shape = [(point - own[ends[0]]) / (own[ends[1]] - own[ends[0]]) for point in own]
    if sum(shape).imag * ((away - start) / (end - start)).imag > 0:
        shape = [point.conjugate() for point in shape]
    return [start + point * (end - start) for point in shape]


def _fitted(unfolded: Points, triangles: Indices, count: int) -> Points:
    """One place for each vertex, such that each triangle is as near as may be to its own shape, turned."""
    ids, shapes = triangles.ravel(), _edges(unfolded)
    uses = np.maximum(np.bincount(ids, minlength=count), 1)

    def gathered(values: Points) -> Points:
        return np.bincount(ids, values.real.ravel(), count) + 1j * np.bincount(
            ids, values.imag.ravel(), count
        )

    def pull(edges: Points) -> Points:
        return gathered(np.roll(edges, 1, axis=1) - edges)

    places = gathered(unfolded) / uses
    for _ in range(FITS):
        edges = _edges(places[triangles])
        residual = pull(shapes * unit((edges * shapes.conj()).sum(axis=1))[:, None] - edges)
        direction, size = residual, np.sum(np.abs(residual) ** 2)
        for _ in range(SOLVER_STEPS):  # Conjugate gradients.
            if size < 1e-18 * np.abs(shapes).max() ** 2:
                break
            bent = pull(_edges(direction[triangles]))
            step = size / np.sum((direction.conj() * bent).real)
            places, residual = places + step * direction, residual - step * bent
            size, before = np.sum(np.abs(residual) ** 2), size
            direction = residual + direction * (size / before)
    return places


def _overlaps(flat: Points) -> bool:
    x, y = ((part - part.min()) / max(np.ptp(part), 1e-300) for part in (flat.real, flat.imag))
    pixels = (x + 1j * y) * (_TEST_SIZE - 1)
    covered = np.count_nonzero(rasterised(pixels, (_TEST_SIZE, _TEST_SIZE)) >= 0)
    return bool(np.abs(signed_areas(pixels)).sum() > (1 + MAX_OVERLAP) * covered)
