"""The horizon: rings of wooded ridges, with mist lying at the foot of each."""

from collections.abc import Iterator

import numpy as np

from ..race.track import Track
from . import atlas
from .canvas import noise
from .mesh import COLOUR, NORMAL, Mesh, Paint, grid_mesh

WOODS, MIST = Paint((0.1, 0.19, 0.07), region=atlas.FOREST), (0.16, 0.16, 0.2)
HILL_PICTURES, HILL_COLUMNS = 20, 12  # round a ring, and across a picture
HILLS = ((750, 50), (1300, 120), (2300, 290))  # distance from the middle of the circuit, height


def hills(track: Track) -> Iterator[Mesh]:
    count = HILL_PICTURES * HILL_COLUMNS
    columns = (HILL_COLUMNS * np.arange(HILL_PICTURES)[:, None] + np.arange(HILL_COLUMNS + 1)) % count
    columns[::2] = columns[::2, ::-1]  # every other picture is mirrored, so that their edges meet
    angle = 2 * np.pi * columns / count
    ring = np.stack([np.cos(angle), 0 * angle, np.sin(angle)], -1)
    middle = np.insert(track.centre.mean(axis=0), 1, 0)
    for seed, (distance, height) in enumerate(HILLS):
        ridge, mist = noise((2, count), seed + 3, 1.75, 0.1)[:, columns]
        crest = ring * distance + height * (0.7 + 0.2 * ridge[..., None]) * (0, 1, 0)
        hill = grid_mesh(np.stack([crest, ring * distance * 0.85], axis=1) + middle, WOODS)
        misty = np.stack([0 * mist, (0.5 + 0.3 * mist).clip(0, 1)], axis=1).reshape(-1, 1)
        yield hill.having(COLOUR, WOODS.colour + misty * MIST).having(NORMAL, (0, 1, 0))
