"""A car's glass, and the ways in which exporters spoil it. A part is an array of triangles' corners."""

import numpy as np

from .panes import mesh

CABIN = np.array([0, 1.0, 0])


def windscreen(u, v):
    return (0.68 - 0.06 * v) * u, 1.17 + 0.23 * v, -0.78 + 0.25 * v + 0.12 * u * u + 0.02 * v * v


def rear(u, v):
    """Larger than the windscreen, but more nearly level."""
    return 0.6 * u, 1.25 + 0.15 * v, 1.2 - 0.42 * v - 0.04 * u * u


def right(u, v):
    return 0.73 - 0.06 * v - 0.015 * v * v, 1.17 + 0.2 * v, 0.1 + 0.45 * u


def left(u, v):
    x, y, z = right(u, v)
    return -x, y, z


WINDOWS = windscreen, rear, right, left


def sheet(surface, columns=8, rows=4, span=(-1, 1)):
    points, triangles, _ = mesh(lambda u, v: surface(np.interp(u, (-1, 1), span), v), columns, rows)
    return points[triangles]


def inner(surface, depth):
    """The surface moved toward the cabin, along its normal at the middle."""
    middle, across, up = (np.array(surface(*at), float) for at in ((0, 0), (1e-3, 0), (0, 1e-3)))
    normal = np.cross(across - middle, up - middle)
    step = normal / np.linalg.norm(normal) * np.sign(normal @ (CABIN - middle)) * depth
    return lambda u, v: tuple(np.add(part, shift) for part, shift in zip(surface(u, v), step, strict=True))


def solid(surface, depth, columns=8, rows=4, bulge=0.0):
    """Two faces and a rim, which `bulge` rounds."""

    def rim(outline):
        def wall(along, through):
            u, v = (at * (1 + bulge * np.cos(through * np.pi / 2)) for at in outline(along))
            share = (1 + np.sin(through * np.pi / 2)) / 2
            return tuple(
                np.array(surface(u, v)) * (1 - share) + np.array(inner(surface, depth)(u, v)) * share
            )

        return wall

    steps = 8 if bulge else 1
    rims = [sheet(rim(lambda t, end=end: (t, 0 * t + end)), columns, steps) for end in (-1, 1)]
    rims += [sheet(rim(lambda t, end=end: (0 * t + end, t)), rows, steps) for end in (-1, 1)]
    return np.vstack([sheet(surface, columns, rows), sheet(inner(surface, depth), columns, rows), *rims])


def in_pieces(surface):
    """Three strips, up to 2 mm apart, whose vertices do not line up."""
    spans = (-1, -0.3), (-0.3, 0.4), (0.403, 1)
    return np.vstack([sheet(surface, 3, rows, span) for rows, span in zip((4, 5, 7), spans, strict=True)])


def quad(*points):
    return np.array(points, float)[[(0, 1, 2), (0, 2, 3)], :]


def soup(*parts, seed=0, noise=0.0):
    """Vertices and triangles: each triangle with vertices of its own, in any order and any winding."""
    rng = np.random.default_rng(seed)
    corners = rng.permutation(np.vstack(parts))
    points = corners.reshape(-1, 3) + rng.uniform(-noise, noise, (corners.size // 3, 3))
    return points, rng.permuted(np.arange(len(points)).reshape(-1, 3), axis=1)


def area(corners):
    return np.linalg.norm(np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)), axis=1).sum() / 2


def distance(points, surface):
    """From each point to the surface: along its normal, and to the nearest place of a fine grid on it."""
    grid = sheet(surface, 120, 60)[::2]
    nearest = grid[[np.linalg.norm(grid[:, 0] - point, axis=1).argmin() for point in points]]
    normals = np.cross(nearest[:, 1] - nearest[:, 0], nearest[:, 2] - nearest[:, 0])
    offsets = points - nearest[:, 0]
    height = np.abs((offsets * normals).sum(axis=1)) / np.linalg.norm(normals, axis=1)
    return height, np.linalg.norm(offsets, axis=1)
