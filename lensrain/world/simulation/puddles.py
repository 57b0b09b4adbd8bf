"""Where water pools, and how fast.

The ground has a hollow in each cell of a grid, and the pattern repeats. It is a heightmap whose unit is
wetness: a point floods when the wetness passes its bed height, so one number fills and drains every puddle.
"""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from .physics import Indices, Reals, length, smoothstep
from .terrain import Terrain

CELL = 4.0  # the side of a hollow's cell, in metres
CELLS = 6  # cells along the side of the pattern
PATTERN_SIZE = CELL * CELLS
DEEPEST = 0.02  # metres of water over a bed of 0 at a wetness of 1
DAMP_MARGIN = 0.14  # the ground is dark with damp this far above the water, in units of wetness
HIGHEST_BED = 1.3

_TEXELS = 64  # along the side of a cell
_TEXEL_CENTRES = (np.arange(_TEXELS) + 0.5) / _TEXELS * CELL
_CORNERS = 8
_OUTLINE_STEPS = 32
_DRAIN_SECONDS = 60.0
_HALF_FULL_RATE = 10.0  # the rain that keeps the puddles half full
_DRY = 0.01
_LEVEL_WITHIN = 0.03  # metres; ground that varies more across a hollow holds no water
_PATTERN_SEED = 4
_HOLLOW_RADII = (0.55, 1.5)
_HOLLOW_STRETCH = 1.3
_HOLLOW_SHIFT = 0.55
_HOLLOW_BEDS = (0.02, 0.62)  # the wetness at which a hollow starts to fill
_STAGGER = np.array([2.6, 0.9, 3.1, 1.7, -0.2, 0.7])  # each row of cells is slid along x, to hide the grid
_BANK = (0.33 * CELL, 0.54 * CELL)  # where the rise round a hollow starts and ends, from the cell's middle
_BOWL_RISE, _BANK_RISE = 0.75, 2.0
_ROUGHNESS = 0.27
_SMOOTHNESS = 1.35  # how fast the shorter bumps shrink
_ROUGHNESS_METRES = 1.7  # the longest bumps in a hollow's bed


def settled_wetness(rate: float) -> float:
    return rate / (rate + _HALF_FULL_RATE)


def fill(wetness: float, rate: float, dt: float) -> float:
    """The wetness after `dt`: rain fills what is empty while what is full drains, solved exactly."""
    settled = settled_wetness(rate)
    wetness += (wetness - settled) * math.expm1(-dt / _DRAIN_SECONDS * (1 + rate / _HALF_FULL_RATE))
    return 0.0 if dt and max(wetness, settled) < _DRY else min(max(wetness, 0.0), 1.0)


@functools.cache
def bed_heights() -> NDArray[np.uint8]:
    """The whole pattern, as [z, x]. 255 is HIGHEST_BED."""
    rng = np.random.default_rng(_PATTERN_SEED)
    x, z = np.meshgrid(_TEXEL_CENTRES, _TEXEL_CENTRES)
    each = (CELLS, CELLS, 1, 1)
    dx, dz = (axis - CELL / 2 - rng.uniform(-_HOLLOW_SHIFT, _HOLLOW_SHIFT, each) for axis in (x, z))
    angle = rng.uniform(0, np.pi, each)
    bowl = np.hypot(
        (dx * np.cos(angle) + dz * np.sin(angle)) / rng.uniform(*_HOLLOW_RADII, each) / _HOLLOW_STRETCH,
        (dz * np.cos(angle) - dx * np.sin(angle)) / rng.uniform(*_HOLLOW_RADII, each),
    )
    # Every hollow ends inside its own cell, so that no two outlines overlap.
    bank = smoothstep(np.maximum(np.abs(x - CELL / 2), np.abs(z - CELL / 2)), *_BANK)
    bumps = _bumps(rng).reshape(CELLS, _TEXELS, CELLS, _TEXELS).swapaxes(1, 2)
    bed = np.maximum(_BOWL_RISE * bowl + _ROUGHNESS * bumps, 0) + _BANK_RISE * bank
    deepest = _HOLLOW_BEDS[0] + np.ptp(_HOLLOW_BEDS) * rng.random(each) ** 2
    bed += deepest - bed.min(axis=(2, 3), keepdims=True)
    whole = np.minimum(bed / HIGHEST_BED, 1).swapaxes(1, 2).reshape(CELLS * _TEXELS, -1)
    return np.asarray(np.rint(whole * 255), np.uint8)


def outlines(cell: Indices, wetness: float = 1.0) -> tuple[Reals, Reals]:
    """The corners (2, n, 8) round each cell's damp ground: as x and z, and in the pattern from 0 to 1."""
    column, row = within = cell % CELLS
    octagons = _octagons(math.ceil(wetness * _OUTLINE_STEPS))[:, row, column]
    return octagons + _corner(cell)[..., None], (octagons / CELL + within[..., None]) / CELLS


def precompute_outlines() -> None:
    for step in range(_OUTLINE_STEPS + 1):
        _octagons(step)


def levels(cell: Indices, terrain: Terrain) -> tuple[Reals, NDArray[np.bool_]]:
    """The height of each cell's water, and which cells hold any: those level and under open sky."""
    xz, _ = outlines(cell)
    probes = np.concatenate([xz, xz.mean(axis=2, keepdims=True)], axis=2).reshape(2, -1)
    ground = terrain.ground_height(probes).reshape(-1, _CORNERS + 1)
    top = terrain.top(probes).reshape(-1, _CORNERS + 1).max(axis=1)
    return top, (top - ground.min(axis=1) < _LEVEL_WITHIN) & (top == ground.max(axis=1))


def cells_near(xz: Reals, reach: float) -> Indices:
    """The cells (2, n) whose middles are within `reach` of a point."""
    span = np.arange(-math.ceil(reach / CELL) - 1, math.ceil(reach / CELL) + 2)
    cell = np.floor(xz / CELL).astype(np.intp)[:, None] + np.stack(np.meshgrid(span, span)).reshape(2, -1)
    near: Indices = cell[:, length(_corner(cell) + CELL / 2 - xz[:, None]) < reach]
    return near


def on_grid(xz: Reals) -> Reals:
    """Each (x, z) in units of cells, with its row's stagger taken out."""
    row = np.floor(xz[1] / CELL).astype(np.intp)
    return np.stack([(xz[0] - _STAGGER[row % CELLS]) / CELL, xz[1] / CELL])


def depth(xz: Reals, wetness: float, terrain: Terrain) -> Reals:
    """The depth of water in metres at each (x, z)."""
    texel = np.floor(on_grid(xz) * _TEXELS).astype(np.intp)
    column, row = texel % (CELLS * _TEXELS)
    water: Reals = np.maximum(wetness - bed_heights()[row, column] * (HIGHEST_BED / 255), 0) * DEEPEST
    if len(terrain.roofs) or callable(terrain.ground):
        wet = np.flatnonzero(water)
        water[wet] *= levels(texel[:, wet] // _TEXELS, terrain)[1]
    return water


def _corner(cell: Indices) -> Reals:
    return np.stack([cell[0] * CELL + _STAGGER[cell[1] % CELLS], cell[1] * CELL])


def _bumps(rng: np.random.Generator) -> Reals:
    """Noise that tiles, with a deviation of 1."""
    side = CELLS * _TEXELS
    spacing = CELL / _TEXELS / _ROUGHNESS_METRES
    frequency = np.hypot(np.fft.fftfreq(side, spacing)[:, None], np.fft.rfftfreq(side, spacing))
    noise = np.fft.irfft2(np.fft.rfft2(rng.normal(size=(side, side))) / (1 + frequency**2) ** _SMOOTHNESS)
    scaled: Reals = (noise - noise.mean()) / noise.std()
    return scaled


@functools.cache
def _octagons(step: int) -> Reals:
    """[x or z, row, column, corner]: the tightest octagon round each cell's damp texels, from its corner.

    A puddle's cost is its area on screen, so the octagons shrink with the wetness, in steps.
    """
    bed = bed_heights().reshape(CELLS, _TEXELS, CELLS, _TEXELS).swapaxes(1, 2)
    highest = (step / _OUTLINE_STEPS + DAMP_MARGIN) / HIGHEST_BED * 255
    damp = bed <= np.maximum(highest, bed.min(axis=(2, 3), keepdims=True))  # A dry hollow keeps one point.
    # Only the two ends of each line of texels can touch the octagon.
    x = _TEXEL_CENTRES[np.stack([damp.argmax(axis=3), -1 - damp[..., ::-1].argmax(axis=3)])]
    z, used = _TEXEL_CENTRES, damp.any(axis=3)
    angle = np.arange(_CORNERS) * 2 * np.pi / _CORNERS
    normal = np.stack([np.cos(angle), np.sin(angle)], axis=1)
    support = np.stack([np.where(used, x * nx + z * nz, -CELL).max(axis=(0, 3)) for nx, nz in normal], axis=2)
    support += CELL / _TEXELS / 2
    sides = np.stack([normal, np.roll(normal, -1, axis=0)], axis=1)
    distances = np.stack([support, np.roll(support, -1, axis=2)], axis=3)
    corners: Reals = np.einsum("kij,rckj->irck", np.linalg.inv(sides), distances)
    return corners
