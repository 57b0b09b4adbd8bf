"""The walls and fences that line the track, and the boards that warn of its corners."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from ..race.track import PIT_STRAIGHT, TUNNEL, FloatArray, Track
from . import atlas
from .mesh import Mesh, Paint, join
from .shapes import rod
from .trackside import CONCRETE, STEEL, along, facing, spans

PANEL = 5.6  # length of a hoarding
RUN = 6  # panels that a sponsor buys at a time
WALL_HEIGHT, FENCE_HEIGHT = 1.05, 3.6
GRIME = (0.6, 0.6, 0.6)
FACES = [CONCRETE, *(Paint(GRIME, region=region) for region in (atlas.ARMCO, atlas.TYRES, *atlas.HOARDINGS))]
PLAIN, ARMCO, TYRES, FIRST_SPONSOR = range(4)  # indices into FACES
WALL_BACK = Paint((0.26, 0.27, 0.27), region=atlas.CONCRETE)
TYRE_BEND, CHEVRON_BEND = 0.014, 0.016  # the curvatures from which a corner has each
CHEVRON_SPACING = 22.0
BRAKING_POINTS = (365, 1120)


def _faces(track: Track, s: FloatArray, side: int) -> NDArray[np.int64]:
    """What each panel is. Tyres line the outside of the bends."""
    runs = np.random.default_rng(side + 2).integers(len(FACES), size=len(s))[np.arange(len(s)) // RUN]
    faces = np.where(runs >= FIRST_SPONSOR, runs, np.where(track.within(s, PIT_STRAIGHT), PLAIN, ARMCO))
    return np.where(track.at(-side * track.curvature, s - 10) > TYRE_BEND, TYRES, faces)


def _fence(panels: FloatArray, side: int) -> Iterator[Mesh]:
    for height in (2.3, FENCE_HEIGHT):
        yield along([(0.4 * side, height), (0.4 * side, height - 0.03)], panels, STEEL)
    post = np.array([(0.4 * side, 1, 0), (0.4 * side, FENCE_HEIGHT, 0), (-0.2 * side, 4.3, 0)])
    yield rod(post + np.outer(panels[:, 0], (0, 0, 1))[:, None], 0.05, STEEL, 3)


def wall(track: Track, side: int) -> Mesh:
    panels = spans(np.linspace(0, track.length, round(track.length / PANEL) + 1), side)
    panels = panels[~track.within(panels.mean(axis=1), TUNNEL, margin=-PANEL / 2)]
    s = panels.mean(axis=1)
    faces = _faces(track, s, side)
    parts = [
        along([(0, WALL_HEIGHT), (0, 0)], panels[faces == face], FACES[face]) for face in np.unique(faces)
    ]
    parts.append(along([(0.02 * side, WALL_HEIGHT + 0.02), (0.45 * side, 0)], panels, WALL_BACK))
    parts += _fence(panels[track.within(s, PIT_STRAIGHT, 60) | (faces == TYRES)], side)
    mesh = join(parts)
    mesh.vertices[:, 0] += side * track.at(track.wall, mesh.vertices[:, 2])
    return mesh


def distance_boards() -> Iterator[Mesh]:
    for corner in BRAKING_POINTS:
        for metres, region in atlas.MARKERS.items():
            if not TUNNEL[0] <= corner - metres <= TUNNEL[1]:
                yield facing(corner - metres, -9.4, -8.0, 0.3, 1.7, Paint(glow=0.1, region=region))
                yield facing(corner - metres + 0.1, -9.4, -8.0, 0, 1.7, WALL_BACK)


def chevrons(track: Track, built_up: Callable[[FloatArray, FloatArray], NDArray[np.bool_]]) -> Iterator[Mesh]:
    """Round the outside of the bends, but not before a building, whose hoardings they would hide."""
    s = np.arange(0, track.length, CHEVRON_SPACING)
    bend = track.at(track.curvature, s)
    side = -np.sign(bend)
    positions = np.column_stack([s, side * (track.at(track.wall, s) + 0.2)])
    for start, d in positions[(np.abs(bend) > CHEVRON_BEND) & ~built_up(s, side)]:
        yield along([(d, 2.6), (d, 1.2)], (start, start + 2.8), Paint(glow=0.1, region=atlas.CHEVRONS))
