"""The scenery's texture: its hoardings and boards, and every other picture put in its place."""

import functools
from collections.abc import Callable

import numpy as np
from PIL import Image

from ..race.race import TEAMS, Rgb
from . import atlas, surfaces
from .canvas import Canvas, Pixels, painting
from .crowd import paint_crowd
from .mesh import Region
from .palette import BLACK, NAVY, RED, WHITE, YELLOW

SPONSORS = (  # name, ground and ink
    ("LENSRAIN", NAVY, WHITE),
    ("SNELL", RED, WHITE),
    ("FRESNEL", WHITE, BLACK),
    ("BOKEH", YELLOW, BLACK),
    ("MENISCUS", (10, 96, 70), WHITE),
    ("NIMBUS", BLACK, (90, 200, 250)),
)


def _hoarding(name: str, ink: Rgb, board: Canvas) -> None:
    board.words(ink, name, 0.57, 0.52, 0.72, widest=0.7)
    if name == "SNELL":  # a ray, bent
        board.line(ink, 0.1, 0.09, 0.18, 0.17, 0.48, 0.19, 0.86)
        board.line(ink, 0.04, 0.08, 0.5, 0.25, 0.5)
    elif name == "FRESNEL":  # a stepped lens
        for x, half in ((0.06, 0.32), (0.095, 0.24), (0.13, 0.16)):
            board.shape(RED, x, 0.5 - half, x + 0.035, 0.5, x, 0.5 + half)
    elif name == "BOKEH":
        for x, y, size in ((0.08, 0.36, 0.44), (0.165, 0.18, 0.28), (0.18, 0.58, 0.18)):
            board.oval(ink, x, y, x + size * 3 / 16, y + size)
    else:
        surfaces.drop(board, ink, 0.07, 0.14, 0.08, 0.7)
    board.shade(np.array([1, 1, 0.97, 0.93, 0.88, 0.66])[:, None])


def _chevrons(board: Canvas) -> None:
    for x in (0.08, 0.38, 0.68):
        board.shape(YELLOW, x, 0.1, x + 0.12, 0.1, x + 0.26, 0.5, x + 0.12, 0.9, x, 0.9, x + 0.14, 0.5)


def _marker(metres: int, board: Canvas) -> None:
    board.words(BLACK, str(metres), 0.5, 0.52, 0.56)


def _floodlight(bank: Canvas) -> None:
    for x in np.arange(4) / 4:
        for y in (0, 0.5):
            bank.oval((255, 255, 255), x + 0.03, y + 0.06, x + 0.22, y + 0.44)


def _scoreboard(board: Canvas) -> None:
    for row, team in enumerate(TEAMS):
        y = (row + 0.7) / (len(TEAMS) + 0.4)
        board.box(team.main, 0.1, y - 0.06, 0.26, y + 0.06)
        board.words(WHITE, str(team.number), 0.62, y, 0.13)


def paint_signs() -> Pixels:
    pictures: list[tuple[Region, Rgb, Callable[[Canvas], None]]] = [
        *(
            (region, ground, functools.partial(_hoarding, name, ink))
            for region, (name, ground, ink) in zip(atlas.HOARDINGS, SPONSORS, strict=True)
        ),
        *((region, WHITE, functools.partial(_marker, metres)) for metres, region in atlas.MARKERS.items()),
        (atlas.CHEVRONS, BLACK, _chevrons),
        (atlas.FLOODLIGHT, (26, 28, 30), _floodlight),
        (atlas.SCOREBOARD, BLACK, _scoreboard),
        (atlas.CROWD, (18, 20, 28), paint_crowd),
        (atlas.PITS, (44, 48, 54), surfaces.pits),
        (atlas.MARSHALS, (150, 154, 160), surfaces.marshals),
        (atlas.TYRES, WHITE, surfaces.tyres),
        (atlas.ARMCO, (216, 222, 228), surfaces.armco),
        (atlas.CONCRETE, (176, 176, 170), surfaces.concrete),
        (atlas.PORTAL, (190, 190, 184), surfaces.portal),
        (atlas.TUNNEL, WHITE, surfaces.tunnel),
        (atlas.ROOF, WHITE, surfaces.roof),
        (atlas.GABLE, (58, 80, 124), surfaces.gable),
        (atlas.FOREST, WHITE, surfaces.forest),
        (atlas.WHITE_CORNER, (255, 255, 255), lambda _: None),
    ]
    image = Image.new("RGBA", atlas.SIZE, (90, 90, 90))
    for region, ground, paint in pictures:
        with painting(image, region, ground) as canvas:
            paint(canvas)
    return np.asarray(image)
