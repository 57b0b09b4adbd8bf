"""The soft things: trees, puffs of spray, glows and shadows. Red is a shade, alpha the cover."""

from enum import IntEnum

import numpy as np

from ..race.track import Floats
from .canvas import Pixels, noise, to_pixels

CELL = 320
GRID = (4, 3)


class Sprite(IntEnum):
    OAK = 0
    ASH = 1
    POPLAR = 2
    FIR = 3
    PUFF = 4
    WISP = 5
    GLOW = 6
    SHADOW = 7
    BEAM = 8
    DISC = 9


def _boughs(kind: Sprite, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Centres (x, height, depth) and radii of the clumps of leaves, in a cell one unit high."""
    count = 170
    turn, height, out = (
        rng.uniform(0, 2 * np.pi, count),
        rng.uniform(0, 1, count),
        rng.uniform(0.3, 1, count) ** 0.5,
    )
    if kind == Sprite.FIR:
        spread, radius = 0.36 * (1.02 - height), 0.022 + 0.05 * (1 - height)
    else:
        bulge = {Sprite.OAK: 1.0, Sprite.ASH: 1.25, Sprite.POPLAR: 0.7}[kind]
        lobes = 1 + 0.16 * np.sin(3 * turn + 9 * height + kind)
        spread = 0.35 * np.sin(np.pi * (0.06 + 0.92 * height) ** bulge) ** 0.6 * lobes
        radius = rng.uniform(0.03, 0.07, count)
    return np.column_stack(
        [spread * out * np.cos(turn), 0.12 + 0.8 * height, spread * out * np.sin(turn)]
    ), radius


def _tree(kind: Sprite) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(kind)
    centres, radii = _boughs(kind, rng)
    outward = rng.normal(0, 0.48, (len(radii), 110, 3)).clip(-1, 1)
    leaves = centres[:, None] + outward * radii[:, None, None] * (1.15, 0.62, 1)
    x, height, depth = leaves.reshape(-1, 3).T
    sunny = (
        0.3 * outward[..., 1] + rng.normal(0, 0.07, outward.shape[:2]) + rng.normal(0, 0.06, (len(radii), 1))
    )
    lit = (
        (0.42 + sunny.ravel())
        * (0.45 + 0.8 * height)
        * np.clip(0.5 + 2.2 * np.hypot(x, depth.clip(0)), 0, 1.2)
    )
    shade, cover = np.full((CELL, CELL), 0.3), np.zeros((CELL, CELL))
    trunk = np.s_[CELL // 2 :, CELL // 2 - 4 : CELL // 2 + 4]
    shade[trunk], cover[trunk] = 0.0, 1.0
    order = np.argsort(depth)  # the nearest are written last
    column, row = ((np.array([x + 0.5, 1 - height]) * CELL).astype(int).clip(3, CELL - 6))[:, order, None]
    dab = row + np.array([0, 0, 1, 1, 1, 2, 2]), column + np.array([0, 1, 0, 1, 2, 1, 2])
    shade[dab], cover[dab] = lit[order, None], 1.0
    return shade, cover


def paint_sprites() -> Pixels:
    y, x = np.mgrid[-1 : 1 : CELL * 1j, -1 : 1 : CELL * 1j].astype(np.float32) * 1.04
    radius = np.hypot(x, y)
    inside = (1 - radius**2).clip(0)
    cloud = noise((CELL, CELL), 1, 2.0)
    cone = (1 - (x / (0.08 + 0.45 * (y + 1.05))) ** 2).clip(0) ** 2
    cells: dict[Sprite, tuple[Floats | float, Floats]] = {
        **{kind: _tree(kind) for kind in (Sprite.OAK, Sprite.ASH, Sprite.POPLAR, Sprite.FIR)},
        Sprite.PUFF: (0.7 - 0.3 * y, inside**2 * (0.8 + 0.13 * cloud)),
        Sprite.WISP: (0.8, inside**2 * (0.8 + 0.2 * noise((CELL, CELL), 2, 1.4))),
        Sprite.GLOW: (1.0, inside**2 / (1 + (radius / 0.2) ** 2)),
        Sprite.SHADOW: (0.0, inside**2),
        Sprite.BEAM: (1.0, cone * ((1 - y) / 2).clip(0) ** 1.6 * ((y + 1) * 12).clip(0, 1)),
        Sprite.DISC: (1.0, inside**3),
    }
    atlas = np.zeros((GRID[1] * CELL, GRID[0] * CELL, 4), np.uint8)
    for kind, (shade, cover) in cells.items():
        row, column = divmod(kind, GRID[0])
        atlas[row * CELL : (row + 1) * CELL, column * CELL : (column + 1) * CELL] = to_pixels(
            shade, 0, 0, cover
        )
    return atlas
