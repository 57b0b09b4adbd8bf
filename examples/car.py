"""The car of car_cockpit.py: its glass, and triangles for the rest. Nothing here knows about the rain.

The origin is on the road under the middle of the car, which faces -z. Lengths are in metres.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]

EYE = (-0.3, 1.19, -0.02)
CABIN_BOX = (-0.78, 0.2, -1.0), (0.78, 1.42, 1.3)
TRIM, DASH, ROOF, PAINT, RUBBER = (
    (0.1, 0.1, 0.11),
    (0.07, 0.07, 0.08),
    (0.2, 0.2, 0.2),
    (0.4, 0.06, 0.05),
    (0.02,) * 3,
)

_ACROSS, _UP = np.meshgrid(np.linspace(-1, 1, 13), np.linspace(0, 1, 7))
_GRID = np.dstack([_ACROSS * (0.74 - 0.14 * _UP), 0.94 + 0.46 * _UP, -1.0 + 0.52 * _UP + 0.14 * _ACROSS**2])
_CELLS = np.arange(_ACROSS.size).reshape(_ACROSS.shape)[:-1, :-1].reshape(-1, 1)
WINDSCREEN = _GRID.reshape(-1, 3), np.vstack([np.add(_CELLS, (0, 1, 13)), np.add(_CELLS, (1, 14, 13))])
RIGHT_WINDOW = np.array([(0.76, 0.94, -0.78), (0.62, 1.38, -0.28), (0.62, 1.38, 0.45), (0.76, 0.94, 0.55)])
LEFT_WINDOW = RIGHT_WINDOW * (-1, 1, 1)
REAR_WINDOW = np.array([(-0.66, 1.0, 1.3), (0.66, 1.0, 1.3), (0.56, 1.38, 0.8), (-0.56, 1.38, 0.8)])
_QUADS = _ACROSS.size + 4 * np.arange(3)[:, None]
GLASS = (
    np.vstack([WINDSCREEN[0], LEFT_WINDOW, RIGHT_WINDOW, REAR_WINDOW]),
    np.vstack([WINDSCREEN[1], np.add(_QUADS, (0, 1, 2)), np.add(_QUADS, (0, 2, 3))]),
)


def _strip(one: ArrayLike, other: ArrayLike, colour: tuple[float, ...]) -> Points:
    """Triangles between two lines of points: position and colour, lit from above."""
    a, b = np.asarray(one), np.asarray(other)
    corners = np.vstack([np.stack([a[:-1], a[1:], b[1:]], axis=1), np.stack([a[:-1], b[1:], b[:-1]], axis=1)])
    normal = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    light = 0.7 + 0.6 * np.abs(normal[:, 1]) / (np.linalg.norm(normal, axis=1) + 1e-12)
    return np.dstack([corners, np.repeat(np.outer(light, colour)[:, None], 3, axis=1)])


def tube(path: ArrayLike, radius: float, colour: tuple[float, ...]) -> Points:
    points = np.asarray(path, float)
    along = np.gradient(points, axis=0)
    aside = np.cross(along, (0.1, 0.5, 0.9))
    aside, over = (v / np.linalg.norm(v, axis=1)[:, None] for v in (aside, np.cross(along, aside)))
    lines = [
        points + radius * (np.cos(turn) * aside + np.sin(turn) * over)
        for turn in np.linspace(0, 2 * np.pi, 9)
    ]
    return np.vstack([_strip(lines[side], lines[side + 1], colour) for side in range(8)])


def arm(blade: Points) -> Points:
    """A wiper, from the two ends of its blade."""
    pivot = blade[0] + (blade[0] - blade[1]) * 3 / 7
    return np.vstack([tube([pivot, blade[0]], 0.004, RUBBER), tube(blade, 0.007, RUBBER)])


def body() -> Points:
    nose = _GRID[0] * (0.9, 0.85, 1) - (0, 0, 1.0)
    deck = np.array([(-0.78, 0.98, 1.32), (0.78, 0.98, 1.32)])
    tail = deck * (0.95, 0.95, 1) + (0, 0, 0.55)
    right = np.array([nose[-1], (0.78, 0.94, -0.86), (0.78, 0.94, 0.55), deck[1], tail[1]])
    waist = np.vstack([nose, right, right[::-1] * (-1, 1, 1)])
    roof = _GRID[-1] + (0, 0.02, 0)
    parts = [_strip(_GRID[0], nose, PAINT), _strip(deck, tail, PAINT)]
    parts += [_strip(waist, waist * (1.04, 0, 1) + (0, 0.22, 0), PAINT)]
    parts += [_strip(roof, roof * (1, 1, 0) + (0, 0, 0.8), PAINT)]
    parts += [tube([(-0.9, 0.3, z), (0.9, 0.3, z)], 0.3, RUBBER) for z in (-1.4, 1.3)]
    return np.vstack(parts)


def street_lamp(head: Points) -> Points:
    foot, top = (head * (1.2, height, 1) for height in (0, 1.05))
    light = tube(np.add(head, [(-0.3, 0, 0), (0.3, 0, 0)]), 0.12, (20.0, 17.0, 10.0))
    return np.vstack([tube([foot, top], 0.06, TRIM), tube([top, head], 0.04, TRIM), light])


def cabin() -> Points:
    base, top, turn = _GRID[0], _GRID[-1], np.linspace(0, 2 * np.pi, 33)[:, None]
    edge = base * (1.03, 1, 0) + (0, -0.02, -0.62)
    wheel = (EYE[0], 0.84, -0.45) + 0.18 * (np.cos(turn) * (1, 0, 0) + np.sin(turn) * (0, 0.93, -0.36))
    parts = [_strip(base, edge, DASH), _strip(edge, edge * (1, 0.2, 1), TRIM), tube(wheel, 0.016, RUBBER)]
    parts += [_strip(top, top * (0.95, 1, 0) + (0, 0, 0.8), ROOF), tube(top, 0.03, TRIM)]
    parts += [
        tube(wheel[[0, 16]], 0.03, RUBBER),
        _strip(REAR_WINDOW[:2], REAR_WINDOW[:2] * (1.2, 0.2, 1), TRIM),
    ]
    for side, window, rear in (
        (0, LEFT_WINDOW, REAR_WINDOW[[0, 3]]),
        (-1, RIGHT_WINDOW, REAR_WINDOW[[1, 2]]),
    ):
        sill = np.array([base[side], window[0], window[3], rear[0]])
        parts += [
            _strip(sill, sill * (1, 0.2, 1), TRIM),
            _strip(sill * (1, 0.2, 1), sill * (0, 0.2, 1), DASH),
        ]
        parts += [tube((_GRID[[0, -1], side] + window[:2]) / 2, 0.045, TRIM), tube(window[1:3], 0.04, TRIM)]
        parts += [_strip(window[[3, 2]], rear, TRIM)]
    return np.vstack(parts)
