"""The soft things: trees, puffs of spray, glows and shadows. Red is a shade."""

from enum import IntEnum

import numpy as np
from PIL import Image

from ..race.track import FloatArray
from .canvas import Canvas, Pixels, noise, to_bytes
from .mesh import unit

CELL = 320
GRID = (4, 3)
LIMBS, BUSHES, TUFTS, LEAVES = 26, 5, 26, 20  # tufts on each limb, and leaves on each tuft
GOLDEN_ANGLE = 2.4
INNER_SHADE = 0.06  # the shade inside a crown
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


# From a crown's foot to its top: how far out its limbs are, and how large.
OUTLINES = {
    Sprite.OAK: ((0.24, 0.31, 0.29, 0.22, 0.06), (0.115, 0.11)),
    Sprite.ASH: ((0.1, 0.22, 0.31, 0.25, 0.1), (0.09, 0.115, 0.09)),
    Sprite.POPLAR: ((0.16, 0.24, 0.19, 0.12, 0.01), (0.15, 0.14, 0.07)),
    Sprite.FIR: ((0.28, 0.0), (0.15, 0.1, 0.022)),
}


def _limbs(kind: Sprite, rng: np.random.Generator) -> tuple[FloatArray, FloatArray]:
    """Centres (x, height, depth) and radii of the masses of leaves, in a cell one unit high."""
    height = np.linspace(0, 1, LIMBS)
    turn = GOLDEN_ANGLE * np.arange(LIMBS) + rng.normal(0, 0.4, LIMBS)
    spread, radius = (np.interp(height, np.linspace(0, 1, len(row)), row) for row in OUTLINES[kind])
    spread, radius = spread * rng.uniform(0.7, 1.1, LIMBS), radius * rng.uniform(0.75, 1.15, LIMBS)
    crown = np.column_stack(
        [spread * np.cos(turn), 0.2 + (0.76 - radius[-1]) * height, spread * np.sin(turn)]
    )
    # Bushes hide its foot, and the bare horizon behind.
    bushes = rng.uniform((-0.03, 0.03, 0.1), (0.03, 0.13, 0.3), (BUSHES, 3))
    bushes[:, 0] += np.linspace(-0.3, 0.3, BUSHES)
    return np.vstack([crown, bushes]), np.append(radius, rng.uniform(0.09, 0.13, BUSHES))


def _opaque_core(centres: FloatArray, radii: FloatArray) -> FloatArray:
    """What lets no light through: the trunk, the branches, and the middle of each mass of leaves."""
    image = Image.new("RGB", (CELL, CELL))
    wood, solid = Canvas(image, (-0.5, 1, 0.5, 0)), (1, 1, 1)
    wood.shape(solid, -0.018, 0, 0, 0.85, 0.018, 0)
    for (x, height, _), radius in zip(centres.tolist(), radii.tolist(), strict=True):
        wood.line(solid, 0.007, 0, height - 0.7 * abs(x), x, height)
        wood.oval(solid, x - 0.65 * radius, height - 0.4 * radius, x + 0.65 * radius, height + 0.3 * radius)
    return np.array(image.getchannel(0), np.float32)


def _tree(kind: Sprite) -> tuple[FloatArray, FloatArray]:
    """Dabs of leaves, in tufts, on limbs. At each of those scales the top is light and the underside dark."""
    rng = np.random.default_rng(kind)
    centres, radii = _limbs(kind, rng)
    outward = unit(rng.normal((0, 0.25, 0.7), 1, (len(radii), TUFTS, 3)))
    tufts = centres[:, None] + outward * radii[:, None, None] * (1, 0.62, 1)
    if kind == Sprite.FIR:
        tufts[..., 1] -= 0.3 * np.abs(tufts[..., 0]) * (tufts[..., 1] > 0.16)
    sunny = (
        (0.38 + 0.4 * outward[..., 1])
        * (0.55 + 0.7 * tufts[..., 1])
        * (0.95 + 0.8 * tufts[..., 2] - 0.5 * tufts[..., 0])
    )
    order = np.argsort(tufts[..., 2], axis=None)  # the nearest are written last
    x, height, _ = tufts.reshape(-1, 3)[order].T[..., None]
    sideways, upward, mottle = rng.standard_normal((3, len(order), LEAVES), np.float32).clip(-1.8, 1.8)
    size = radii.repeat(TUFTS)[order, None]
    x, height = x + 0.2 * size * sideways, height + 0.13 * size * upward
    lit = sunny.reshape(-1, 1)[order] * (1 + 0.24 * upward + 0.14 * mottle)
    alpha = _opaque_core(centres, radii)
    shade = np.where(alpha, INNER_SHADE, lit.mean())  # mip levels blend the clear texels into the leaves
    column, row = (np.array([x + 0.5, 1 - height]) * CELL).astype(int).clip(3, CELL - 6)
    dabs = (row * CELL + column).reshape(-1, 1) + DAB
    shade.put(dabs, lit.repeat(len(DAB)))
    alpha.put(dabs, 1.0)
    return shade, alpha


def paint_sprites() -> Pixels:
    x = np.linspace(-1.04, 1.04, CELL, dtype=np.float32)
    y = x[:, None]
    squared = x * x + y * y
    inside = (1 - squared).clip(0)
    soft = inside * inside
    cone = (1 - (x / (0.08 + 0.45 * (y + 1.05))) ** 2).clip(0) ** 2
    cells: dict[Sprite, tuple[FloatArray | float, FloatArray]] = {
        **{kind: _tree(kind) for kind in OUTLINES},
        Sprite.PUFF: (0.7 - 0.3 * y, soft * (0.8 + 0.13 * noise((CELL, CELL), 1, 2.0))),
        Sprite.WISP: (0.8, soft * (0.8 + 0.2 * noise((CELL, CELL), 2, 1.4))),
        Sprite.GLOW: (1.0, soft / (1 + squared / 0.2**2)),
        Sprite.SHADOW: (0.0, soft),
        Sprite.BEAM: (1.0, cone * ((1 - y) / 2).clip(0) ** 1.6 * ((y + 1) * 12).clip(0, 1)),
        Sprite.DISC: (1.0, soft * inside),
    }
    atlas = np.zeros((GRID[1] * CELL, GRID[0] * CELL, 4), np.uint8)
    for kind, (shade, alpha) in cells.items():
        row, column = divmod(kind, GRID[0])
        cell = atlas[row * CELL : (row + 1) * CELL, column * CELL : (column + 1) * CELL]
        cell[..., 0], cell[..., 3] = to_bytes(shade), to_bytes(alpha)
    return atlas
