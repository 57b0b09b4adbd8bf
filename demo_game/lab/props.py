"""What stands in the yard: four street lamps, and a shelter to keep dry in."""

import numpy as np
from pyglm import glm

from ..art.mesh import COLOUR, POSITION, Mesh, Paint, grid_mesh, join
from ..art.shapes import box, rod, rounded
from .lights import Triple

LAMPS = ((-1.9, 4.2, -8.2), (4.6, 4.2, -15.0), (-9.5, 4.2, -19.0), (3.0, 4.2, 7.0))

_LEFT, _RIGHT, _BACK, _FRONT = FOOTPRINT = (3.0, 7.4, -10.4, -7.6)  # of the shelter's roof
_RIDGE, _EAVES = 2.85, 2.6  # its height at the back, and at the front
_MIDDLE = (_LEFT + _RIGHT) / 2
ROOF = [(_LEFT, _RIDGE, _BACK), (_RIGHT, _RIDGE, _BACK), (_RIGHT, _EAVES, _FRONT), (_LEFT, _EAVES, _FRONT)]
SHELTER_LAMP = (_MIDDLE, 2.42, _FRONT - 1.2)

_POSTS = (_LEFT + 0.35, _RIGHT - 0.35)
_WALL, _OPENING = _BACK + 0.35, _FRONT - 0.5  # the z of the back posts, and of the front ones
_FLOOR = 0.09
_ARM = 1.25  # from a street lamp to its post

_ZINC = Paint((0.40, 0.43, 0.46), gloss=0.8)
_IRON = Paint((0.13, 0.15, 0.17), gloss=0.8)
_GREEN = Paint((0.13, 0.30, 0.29), gloss=0.7)
_CONCRETE = Paint((0.38, 0.38, 0.37), gloss=0.25)
_WOOD = Paint((0.6, 0.44, 0.31), gloss=0.1)
_BULB = Paint((1.0, 1.0, 0.95), gloss=1.0, glow=2.0)
_POSTER_GLOW = 0.17


def build() -> Mesh:
    shelter = [*_roof(), *_frame(), *_wall(), *_bench(), *_poster(), *_bin(_LEFT - 0.45, _OPENING - 0.7)]
    return join([*map(_street_lamp, LAMPS), *shelter])


def under_roof(point: glm.vec3) -> bool:
    return _LEFT < point.x < _RIGHT and _BACK < point.z < _FRONT and point.y < _roof_height(point.z)


def drip_point(share: float) -> Triple:
    """A place just off the eaves."""
    return _LEFT + share * (_RIGHT - _LEFT), _EAVES - 0.05, _FRONT + 0.03


def _roof_height(z: float) -> float:
    return float(np.interp(z, (_BACK, _FRONT), (_RIDGE, _EAVES)))


def _turned(x: float, z: float, outline: list[tuple[float, float]], paint: Paint) -> Mesh:
    """An upright round body, from its radius at each height."""
    return rod([(x, y, z) for y, _ in outline], [radius for _, radius in outline], paint, sides=8)


def _street_lamp(bulb: Triple) -> Mesh:
    """Built with its post at x = 0 and its arm along x, then faced toward the middle of the yard."""
    x, y, z = bulb
    neck = rounded([(0, y - 0.8, 0), (0.05, y - 0.4, 0), (0.35, y - 0.03, 0), (_ARM - 0.3, y + 0.07, 0)], 3)
    # The head: its x, its middle's height, and half of its depth.
    head = np.array(
        [(-0.42, 0.06, 0.03), (-0.2, 0.07, 0.06), (0.1, 0.08, 0.07), (0.3, 0.07, 0.045), (0.38, 0.06, 0)]
    )
    bowl = np.array(
        [(-0.14, 0.03, 0), (-0.06, 0.02, 0.055), (0.08, 0.02, 0.07), (0.22, 0.025, 0.05), (0.29, 0.04, 0)]
    )
    parts = [
        _turned(0, 0, [(0, 0.21), (0.13, 0.2), (0.16, 0.17), (0.165, 0)], _CONCRETE),
        _turned(0, 0, [(0.16, 0.125), (0.2, 0.088), (1.0, 0.085), (1.04, 0.095), (1.16, 0.056)], _IRON),
        _turned(0, 0, [(1.15, 0.056), (y / 2, 0.047), (y - 0.8, 0.036)], _ZINC),
        rod(neck, np.linspace(0.036, 0.026, len(neck)), _ZINC),
        *(
            rod([(_ARM + along, y + up, 0) for along, up, _ in body], body[:, 2], paint, sides=8, flat=flat)
            for body, paint, flat in ((head, _ZINC, 2.2), (bowl, _BULB, 1.7))
        ),
    ]
    outward = np.sign(x)
    return join(parts).moved((x + outward * _ARM, 0, z), (-outward, 1, 1))


def _roof() -> list[Mesh]:
    """Corrugated zinc on timber rafters."""
    x = np.linspace(_LEFT, _RIGHT, 26 * 4 + 1)
    wave = 0.022 * (np.cos(np.arange(len(x)) * np.pi / 2) - 1)
    rows = [np.column_stack([x, _roof_height(z) + wave, np.full_like(x, z)]) for z in (_BACK, _FRONT)]
    rafters = [
        [(x, _roof_height(z) - 0.1, z) for z in (_BACK + 0.05, _FRONT - 0.08)]
        for x in np.linspace(_LEFT + 0.12, _RIGHT - 0.12, 8)
    ]
    return [
        grid_mesh(rows, _ZINC),
        grid_mesh(rows[::-1], _ZINC).moved((0, -0.012, 0)),
        rod(rafters, 0.07, _WOOD, sides=6, flat=0.4),
        box(np.add(SHELTER_LAMP, (0, 0.1, 0)), (1.3, 0.05, 0.14), _IRON),
        rod(np.add(SHELTER_LAMP, [(-0.6, 0.06, 0), (0.6, 0.06, 0)]), 0.03, _BULB._replace(glow=0.5)),
    ]


def _frame() -> list[Mesh]:
    """A concrete floor, and at its front and back a beam on two braced posts."""
    parts = [box((_MIDDLE, _FLOOR / 2, (_BACK + _FRONT) / 2 - 0.05), (4.2, _FLOOR, 2.5), _CONCRETE)]
    for z in (_WALL, _OPENING):
        beam = _roof_height(z) - 0.22
        parts.append(box((_MIDDLE, beam, z), (_RIGHT - _LEFT - 0.16, 0.13, 0.09), _GREEN))
        for x, inward in zip(_POSTS, (1, -1), strict=True):
            post = [(_FLOOR, 0.1), (0.13, 0.07), (0.5, 0.066), (0.56, 0.048), (beam, 0.044)]
            brace = rounded([(0, -0.65), (0.14, -0.24), (0.6, -0.04)], 3)
            parts.append(_turned(x, z, post, _GREEN))
            parts.append(rod([(x + inward * out, beam + up, z) for out, up in brace], 0.02, _GREEN))
    return parts


def _wall() -> list[Mesh]:
    """Boards with gaps between them, no two of one shade."""
    shades = np.random.default_rng(1).uniform(0.72, 1.1, (14, 1)) * _WOOD.colour
    return [
        box(
            (_MIDDLE, 0.32 + 0.155 * row, _WALL),
            (np.ptp(_POSTS), 0.135, 0.03),
            _WOOD._replace(colour=tuple(shade)),
        )
        for row, shade in enumerate(shades)
    ]


def _bench() -> list[Mesh]:
    x, z = _MIDDLE + 0.35, _WALL + 0.12
    side = [(0.98, 0.0), (0.56, 0.08), (0.5, 0.2), (0.5, 0.48), (0.4, 0.54), (_FLOOR, 0.56)]  # height, depth
    return [
        box([(x, 0.53, z + depth) for depth in (0.18, 0.3, 0.42, 0.54)], (2.4, 0.04, 0.095), _WOOD),
        box([(x, up, z + depth) for up, depth in ((0.74, 0.08), (0.9, 0.05))], (2.4, 0.11, 0.035), _GREEN),
        rod([[(x + end, y, z + depth) for y, depth in side] for end in (-1, 1)], 0.022, _IRON),
        rod([[(x + end, 0.55, z + 0.1), (x + end, _FLOOR, z)] for end in (-1, 1)], 0.022, _IRON),
    ]


def _poster() -> list[Mesh]:
    """A lit advertisement on the wall: a drop over two lines of type."""
    x, z = _POSTS[1] - 0.75, _WALL + 0.08
    white = Paint((1.0, 1.0, 1.0), glow=_POSTER_GLOW)
    paper = box((x, 1.7, z), (0.8, 1.1, 0.02), white)
    down = (2.25 - paper.vertices[:, POSITION][:, 1:2]) / 1.1
    paper.vertices[:, COLOUR] = (1 - down) * (0.05, 0.2, 0.6) + down * (0.15, 0.75, 0.95)
    turn = np.linspace(0, np.pi, 14)
    outline = np.column_stack([0.24 * np.sin(turn) * np.sin(turn / 2), 0.3 * np.cos(turn), 0 * turn])
    return [
        box((x, 1.7, z - 0.025), (0.9, 1.2, 0.06), _IRON),
        paper,
        grid_mesh(np.stack([outline * (-1, 1, 1), outline], axis=1), white).moved((x, 1.83, z + 0.02)),
        box((x, 1.39, z), (0.56, 0.06, 0.04), white),
        box((x, 1.29, z), (0.36, 0.03, 0.04), white),
    ]


def _bin(x: float, z: float) -> list[Mesh]:
    return [
        _turned(
            x, z, [(0, 0.22), (0.06, 0.22), (0.08, 0.2), (0.7, 0.225), (0.72, 0.24), (0.74, 0.2)], _GREEN
        ),
        _turned(x, z, [(0.72, 0.19), (0.86, 0.19)], Paint((0.02, 0.02, 0.02))),
        _turned(x, z, [(0.85, 0.2), (0.86, 0.245), (0.93, 0.21), (0.98, 0.12), (0.99, 0)], _ZINC),
    ]
