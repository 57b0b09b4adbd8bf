"""The scenery's texture: hoardings, the crowd, the pit building and the small boards."""

import numpy as np
from numpy.typing import NDArray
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
COATS = [(30, 34, 44), (44, 50, 60), (24, 36, 60)] * 4 + [
    (70, 76, 88),
    (150, 156, 165),
    (40, 60, 110),
    (210, 210, 205),
    RED,
    YELLOW,
    (40, 110, 170),
]
GLASS = np.array([26, 34, 44])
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
    """Two floors of glass over two open garages. Each room is brightest just under its ceiling."""

    def room(light: NDArray[np.float64], left: float, top: float, right: float, bottom: float) -> None:
        for depth in np.linspace(0, 0.9, 10):
            red, green, blue = (int(part) for part in GLASS + light * (1 - depth) ** 2.5)
            canvas.box((red, green, blue), left, top + depth * (bottom - top), right, bottom)

    for left in np.arange(0, 1, 1 / 8):
        for top in (0.07, 0.33):
            room(
                np.array([215, 160, 80]) * rng.uniform(0.3, 1) ** 2,
                left + 0.003,
                top,
                left + 0.122,
                top + 0.19,
            )
    canvas.box((120, 124, 130), 0, 0.27, 1, 0.3)
    canvas.box((120, 124, 130), 0, 0.54, 1, 0.6)
    for left in (0.04, 0.54):
        room(np.array([190, 200, 210]), left, 0.68, left + 0.42, 1)
        for x in left + rng.uniform(0.02, 0.38, 6):  # the crew
            coat = COATS[rng.integers(len(COATS))]
            canvas.oval(coat, x, 0.86, x + 0.022, 1.05)
            canvas.oval(FACES[1], x + 0.005, 0.835, x + 0.017, 0.865)


def paint_signs() -> Pixels:
    rng = np.random.default_rng(5)
    atlas = Image.new("RGBA", SIZE, (90, 90, 90))  # grey between the pictures, as mip levels bleed
    atlas.paste("white", (SIZE[0] - 32, SIZE[1] - 32, *SIZE))
    for region, (name, ground, ink) in zip(HOARDINGS, SPONSORS, strict=True):
        with Canvas(atlas, region, ground) as board:
            board.words(ink, name, 0.55, 0.52, 0.72, widest=0.7)
            board.oval(ink, 0.07, 0.38, 0.15, 0.82)
            board.shape(ink, 0.075, 0.5, 0.125, 0.14, 0.149, 0.56)
    with Canvas(atlas, CROWD, (22, 26, 36)) as crowd:
        _crowd(crowd, rng)
    with Canvas(atlas, PITS, (44, 48, 54)) as pits:
        _pits(pits, rng)
    with Canvas(atlas, TYRES, (205, 205, 200)) as tyres:
        tyres.box(RED, 0, 0, 0.5, 1)
        for top in (0.0, 0.3, 0.62, 0.93):
            tyres.box((60, 50, 50), 0, top, 1, top + 0.04)
    with Canvas(atlas, CONCRETE, (150, 150, 146)) as wall:
        for x, length, dark in rng.random((90, 3)):
            stain = round(147 - 16 * dark)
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
