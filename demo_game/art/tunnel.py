"""The tunnel: its lining and lamps, its two portals, and the wooded hill over it."""

from collections.abc import Iterator

import numpy as np

from ..race.track import TUNNEL, TUNNEL_HEIGHT, WALL_NEAR, FloatArray
from . import atlas
from .canvas import Picture, noise
from .mesh import UV, Mesh, Paint, grid_mesh
from .shapes import box
from .trackside import CAST_CONCRETE, CLADDING, DARK, along, facing, lit_hoarding, spans

_RIBS = np.linspace(*TUNNEL, 15)
LAMPS = np.array([(d, 5.5, s) for s in spans(_RIBS).mean(axis=1) for d in (-5.2, 5.2)])
LAMP = Paint((1.0, 0.66, 0.3), glow=8.0)
LINING = Paint((0.85, 0.9, 1.0), region=atlas.TUNNEL)
UNDERGROWTH = Paint((0.06, 0.088, 0.04), region=atlas.FOREST)
_ANGLE = np.pi / 2 * (1 + np.sin(np.linspace(-1.25, 1.25, 19)) / np.sin(1.25))  # closest where it bends most
ARCH = np.column_stack([(WALL_NEAR + 0.3) * np.cos(_ANGLE), TUNNEL_HEIGHT * np.sin(_ANGLE).round(9) ** 0.55])
# The headwall's outline, point for point with the arch: level on top, with a wing sloping down each side.
_WING = [(24, 0), (24, 2.2), (18.25, 5.7), *((d, 9.2) for d in (12.5, 10, 8, 6, 4, 2))]
HEADWALL = np.array([*_WING, (0, 9.2), *((-d, y) for d, y in _WING[::-1])])
END_ON = (1, 0, 0), (0, 1, 0)  # projects a picture along the track
HILL_WIDTH, HILL_HEIGHT = 40.0, 11.0


def _lining() -> Iterator[Mesh]:
    half = ARCH[len(ARCH) // 2 :: -1]
    round_the_arch = np.append(0, np.hypot(*np.diff(half, axis=0).T).cumsum())
    _, top, _, bottom = atlas.TUNNEL
    v = np.tile((top + (bottom - top) * round_the_arch / round_the_arch[-1]).repeat(2), len(_RIBS) - 1)
    yield along(half, spans(_RIBS), LINING).having(UV.start + 1, v).paired()
    yield box(np.add(LAMPS, (0, 0.08, 0)), (0.4, 0.1, 1.8), LAMP)


def _at(outline: FloatArray, s: float) -> FloatArray:
    return np.column_stack([outline, np.full(len(outline), s)])


def _portal(mouth: float, inward: int) -> Iterator[Mesh]:
    proud, rim = mouth - 0.6 * inward, ARCH * (1.07, 1.1)
    panels = Picture(atlas.PORTAL, (-24, 9.2, 24, 0))
    yield panels.onto(grid_mesh([_at(HEADWALL, mouth), _at(ARCH, mouth)], CAST_CONCRETE), *END_ON)
    yield grid_mesh([_at(rim, proud), _at(ARCH, proud)], CLADDING)
    yield grid_mesh([_at(ARCH, proud), _at(ARCH, mouth)], DARK)
    coping = HEADWALL[1:-1]
    yield grid_mesh([_at(np.add(coping, (0, 0.45)), proud), _at(coping, proud)], CLADDING)
    yield grid_mesh([_at(coping, proud), _at(coping, mouth)], DARK)
    yield facing(proud - 0.1 * inward, -5 * inward, 5 * inward, 7.2, 9.05, lit_hoarding(0))


def _hill(mouth: float, inward: int) -> Iterator[Mesh]:
    """It climbs from behind a headwall, and runs on to the middle of the tunnel."""
    crest = np.column_stack([HILL_WIDTH * np.cos(_ANGLE), HILL_HEIGHT * np.sin(_ANGLE).round(9) ** 1.2])
    crest[:, 1] *= 1 + 0.07 * noise((2, len(crest) + 1), 2, 0.5)[0, 1:]
    shoulder = _at(crest, mouth + 9 * inward)
    face = grid_mesh([shoulder, _at(HEADWALL, mouth + 0.1 * inward)], UNDERGROWTH)
    yield Picture(atlas.FOREST, (-HILL_WIDTH, 2.5 * HILL_HEIGHT, HILL_WIDTH, 0)).onto(face, *END_ON)
    yield grid_mesh([shoulder, _at(crest, sum(TUNNEL) / 2)], UNDERGROWTH)


def tunnel() -> Iterator[Mesh]:
    yield from _lining()
    for mouth, inward in zip(TUNNEL, (1, -1), strict=True):
        yield from (*_portal(mouth, inward), *_hill(mouth, inward))


def tree_positions() -> FloatArray:
    """Rows of d, height and s: before each wing of a portal, and along the crest."""
    flank = [(side * d, -1.5, -3) for side in (-1, 1) for d in (22, 26, 31, 37)]
    crest = [(d, TUNNEL_HEIGHT - max(abs(d) - 15, 0) / 2, 3 + d % 4) for d in range(-25, 26, 5)]
    ends = zip(TUNNEL, (1, -1), strict=True)
    return np.array(
        [(d, y, mouth + inward * depth) for mouth, inward in ends for d, y, depth in flank + crest]
    )
