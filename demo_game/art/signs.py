"""The scenery's texture: hoardings, the crowd, the pit building and the small boards."""

import numpy as np
from PIL import Image

from .canvas import Canvas, Pixels
from .livery import CARBON, WHITE
from .mesh import Region

SIZE = (1024, 1024)
RED, YELLOW, NAVY = (196, 24, 28), (245, 196, 20), (14, 30, 78)
SPONSORS = (
    ("LENSRAIN", NAVY, WHITE),
    ("SNELL", RED, WHITE),
    ("FRESNEL", WHITE, CARBON),
    ("BOKEH", YELLOW, CARBON),
    ("MENISCUS", (10, 96, 70), WHITE),
    ("NIMBUS", CARBON, (90, 200, 250)),
)
HOARDINGS: list[Region] = [
    (column / 2, row * 3 / 32, (column + 1) / 2, (row + 1) * 3 / 32)
    for row in range(3)
    for column in range(2)
]
CROWD: Region = (0.0, 0.3125, 1.0, 0.625)
PITS: Region = (0.0, 0.625, 0.5, 0.875)
TYRES: Region = (0.5, 0.625, 1.0, 0.71875)
CONCRETE: Region = (0.5, 0.75, 1.0, 0.875)
CHEVRONS: Region = (0.0, 0.875, 0.25, 1.0)
MARKERS: dict[int, Region] = {
    metres: (0.25 + index / 8, 0.875, 0.375 + index / 8, 1.0) for index, metres in enumerate((50, 100, 150))
}
FLOODLIGHT: Region = (0.625, 0.875, 0.875, 1.0)
CROWD_ROWS, CROWD_SEATS = 16, 72
COATS = [(30, 34, 44)] * 5 + [
    (70, 76, 88),
    (150, 156, 165),
    (40, 60, 110),
    (210, 210, 205),
    RED,
    YELLOW,
    (40, 110, 170),
]
FACES = [(200, 156, 128), (150, 108, 82), (96, 66, 50)]


def _crowd(canvas: Canvas, rng: np.random.Generator) -> None:
    wide, tall = 1 / CROWD_SEATS, 1 / CROWD_ROWS
    for row in range(CROWD_ROWS):
        canvas.box((46, 50, 58), 0, (row + 0.8) * tall, 1, (row + 1) * tall)
        for seat, (shift, rise, taken, coat, face) in enumerate(rng.random((CROWD_SEATS, 5))):
            x, y = (seat + 0.4 * shift) * wide, (row - 0.3 * rise) * tall
            if seat % 36 < 2:  # the steps
                canvas.box((104, 108, 112), seat * wide, row * tall, (seat + 1) * wide, (row + 0.75) * tall)
            elif taken < 0.86:
                canvas.oval(
                    COATS[int(coat * len(COATS))], x, y + 0.25 * tall, x + 0.85 * wide, y + 1.3 * tall
                )
                canvas.oval(
                    FACES[int(face**2 * 3)], x + 0.25 * wide, y + 0.05 * tall, x + 0.6 * wide, y + 0.35 * tall
                )


def _pits(canvas: Canvas, rng: np.random.Generator) -> None:
    for left in np.arange(0, 1, 1 / 12):
        for top in (0.08, 0.34):
            warmth = rng.uniform(0.15, 1) ** 2
            lit = (round(30 + 225 * warmth), round(38 + 170 * warmth), round(48 + 95 * warmth))
            canvas.box(lit, left + 0.004, top, left + 0.079, top + 0.16)
    canvas.box(RED, 0, 0.56, 1, 0.61)
    for left in (0.04, 0.54):
        canvas.box((190, 205, 220), left, 0.66, left + 0.42, 1)
        canvas.box((30, 32, 38), left, 0.66, left + 0.42, 0.72)
        for x, height in rng.uniform((0.02, 0.08), (0.35, 0.2), (5, 2)):
            canvas.box(COATS[rng.integers(len(COATS))], left + x, 1 - height, left + x + 0.05, 1)


def paint_signs() -> Pixels:
    rng = np.random.default_rng(5)
    atlas = Image.new("RGBA", SIZE, "white")
    for region, (name, ground, ink) in zip(HOARDINGS, SPONSORS, strict=True):
        with Canvas(atlas, region, ground) as board:
            board.words(ink, name, 0.55, 0.52, 0.72, widest=0.7)
            board.oval(ink, 0.07, 0.38, 0.15, 0.82)
            board.shape(ink, 0.075, 0.5, 0.125, 0.14, 0.149, 0.56)
    with Canvas(atlas, CROWD, (22, 26, 36)) as crowd:
        _crowd(crowd, rng)
    with Canvas(atlas, PITS, (84, 88, 94)) as pits:
        _pits(pits, rng)
    with Canvas(atlas, TYRES, (205, 205, 200)) as tyres:
        tyres.box(RED, 0, 0, 0.5, 1)
        for top in (0.0, 0.3, 0.62, 0.93):
            tyres.box((60, 50, 50), 0, top, 1, top + 0.04)
    with Canvas(atlas, CONCRETE, (150, 150, 146)) as wall:
        for x, length, dark in rng.random((90, 3)):
            stain = round(142 - 30 * dark)
            wall.box((stain, stain, stain - 3), x, 0, x + 0.012 * dark, length**2)
        wall.box((84, 86, 80), 0, 0.9, 1, 1)
        wall.box((60, 60, 60), 0.49, 0, 0.497, 1)
    with Canvas(atlas, CHEVRONS, CARBON) as board:
        for x in (0.08, 0.38, 0.68):
            board.shape(YELLOW, x, 0.1, x + 0.12, 0.1, x + 0.26, 0.5, x + 0.12, 0.9, x, 0.9, x + 0.14, 0.5)
    for metres, region in MARKERS.items():
        with Canvas(atlas, region, WHITE) as board:
            board.words(CARBON, str(metres), 0.5, 0.52, 0.56)
    with Canvas(atlas, FLOODLIGHT, (26, 28, 30)) as lamps:
        for x in np.arange(4) / 4:
            for y in (0, 0.5):
                lamps.oval((255, 255, 255), x + 0.03, y + 0.06, x + 0.22, y + 0.44)
    return np.asarray(atlas)
