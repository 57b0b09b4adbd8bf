"""The soft things: trees, puffs of spray, glows and shadows. Red is a shade, alpha the cover."""

from enum import IntEnum

import numpy as np

from ..race.track import Floats
from .canvas import Pixels, noise, to_bytes

CELL = 320
GRID = (4, 3)
LEAVES = 110  # on a bough
DAB = np.array(
    [0, 1, CELL, CELL + 1, CELL + 2, 2 * CELL + 1, 2 * CELL + 2]
)  # a leaf's texels, from its first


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
    """Dabs of leaves, lighter on top of their bough, toward the crown, and on the outside."""
    rng = np.random.default_rng(kind)
    centres, radii = _boughs(kind, rng)
    order = np.argsort(centres[:, 2])  # the nearest are written last
    centres, radii = centres[order].T[..., None], radii[order, None]
    sideways, upward, mottle = rng.standard_normal((3, len(radii), LEAVES), np.float32).clip(-2, 2)
    x, height = centres[0] + 0.55 * sideways * radii, centres[1] + 0.3 * upward * radii
    sunny = 0.42 + 0.15 * upward + 0.07 * mottle + rng.normal(0, 0.06, radii.shape)
    lit = (
        sunny
        * (0.45 + 0.8 * centres[1])
        * (0.5 + 2.2 * np.hypot(centres[0], centres[2].clip(0))).clip(0, 1.2)
    )
    shade, cover = np.full((CELL, CELL), 0.3, np.float32), np.zeros((CELL, CELL), np.float32)
    trunk = np.s_[CELL // 2 :, CELL // 2 - 4 : CELL // 2 + 4]
    shade[trunk], cover[trunk] = 0.0, 1.0
    column, row = (np.array([x + 0.5, 1 - height]) * CELL).astype(int).clip(3, CELL - 6)
    dabs = (row * CELL + column).reshape(-1, 1) + DAB
    shade.put(dabs, lit.repeat(len(DAB)))
    cover.put(dabs, 1.0)
    return shade, cover


def paint_sprites() -> Pixels:
    x = np.linspace(-1.04, 1.04, CELL, dtype=np.float32)
    y = x[:, None]
    squared = x * x + y * y
    inside = (1 - squared).clip(0)
    soft = inside * inside
    cone = (1 - (x / (0.08 + 0.45 * (y + 1.05))) ** 2).clip(0) ** 2
    cells: dict[Sprite, tuple[Floats | float, Floats]] = {
        **{kind: _tree(kind) for kind in (Sprite.OAK, Sprite.ASH, Sprite.POPLAR, Sprite.FIR)},
        Sprite.PUFF: (0.7 - 0.3 * y, soft * (0.8 + 0.13 * noise((CELL, CELL), 1, 2.0))),
        Sprite.WISP: (0.8, soft * (0.8 + 0.2 * noise((CELL, CELL), 2, 1.4))),
        Sprite.GLOW: (1.0, soft / (1 + squared / 0.2**2)),
        Sprite.SHADOW: (0.0, soft),
        Sprite.BEAM: (1.0, cone * ((1 - y) / 2).clip(0) ** 1.6 * ((y + 1) * 12).clip(0, 1)),
        Sprite.DISC: (1.0, soft * inside),
    }
    atlas = np.zeros((GRID[1] * CELL, GRID[0] * CELL, 4), np.uint8)
    for kind, (shade, cover) in cells.items():
        row, column = divmod(kind, GRID[0])
        cell = atlas[row * CELL : (row + 1) * CELL, column * CELL : (column + 1) * CELL]
        cell[..., 0], cell[..., 3] = to_bytes(shade), to_bytes(cover)
    return atlas
