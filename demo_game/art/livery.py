"""A team's colours, as one texture for its bike and its rider."""

import numpy as np
from PIL import Image

from ..race.race import Team
from . import decals, leathers, water
from .canvas import Canvas, Picture, Pixels, painting
from .mesh import Region


def _cells(left: float, top: float, wide: float, high: float) -> Region:
    """The atlas is 16 square cells by 8."""
    return left / 16, top / 8, (left + wide) / 16, (top + high) / 8


# Painted in metres: from the left and from the right in z and y, from above in x and z.
FAIRINGS = (
    Picture(_cells(0, 0, 6, 3.5), (1.0, 0.93, -0.45, 0.1)),
    Picture(_cells(6, 0, 6, 3.5), (-0.45, 0.93, 1.0, 0.1)),
)
TAIL_SIDES = (
    Picture(_cells(12, 0, 4, 1.5), (-0.08, 0.98, -1.0, 0.58)),
    Picture(_cells(12, 1.5, 4, 1.5), (-1.0, 0.98, -0.08, 0.58)),
)
TAIL = Picture(_cells(9, 3.5, 2, 4.5), (-0.17, -1.01, 0.17, -0.08))
NOSE, UP_THE_NOSE = Picture(_cells(0, 3.5, 4, 3), (-0.18, 0.27, 0.18, -0.1)), (0, 0.75, -0.66)
# These wrap round their part, with its front end at the top and its underside at the left and right.
BACK, HUMP, TANK = _cells(4, 3.5, 5, 4.5), _cells(13, 5.5, 1.5, 1.25), _cells(13, 6.75, 1.5, 1.25)
GLOVE, BOOT = _cells(14.5, 3, 1.5, 1.5), _cells(14.5, 4.5, 1.5, 1.5)
HELMET = _cells(0, 6.5, 4, 1.5)  # the face is at the left and right
SLEEVE, LEG = _cells(13, 3, 1.5, 2.5), _cells(11, 3.5, 2, 4.5)  # the root is at the top
FIN, WING = _cells(14.5, 7, 0.5, 1), _cells(15, 7, 0.5, 1)  # these too
TYRE = _cells(12, 3, 1, 0.5)  # across it, from the top down
SUIT = BACK, HUMP, SLEEVE, LEG
SWATCHES = _cells(14.5, 6, 1.5, 1)
MAIN, TRIM = _cells(14.875, 6.5, 0, 0), _cells(15.625, 6.5, 0, 0)
# The bike's own cameras are a hand's breadth from these pictures, and see little of the others.
ON_BOARD_WIDTH, ON_BOARD_OVERSIZE = 2048, dict.fromkeys((*FAIRINGS, TAIL), 3)


def _swatches(swatches: Canvas, team: Team) -> None:
    swatches.box(team.trim, 0.5, 0, 1, 1)


PAINTERS = {
    **dict.fromkeys(FAIRINGS, decals.fairing),
    **dict.fromkeys(TAIL_SIDES, decals.tail_side),
    **dict.fromkeys(map(Picture, (GLOVE, BOOT)), leathers.guard),
    TAIL: decals.tail,
    NOSE: decals.nose,
    Picture(TANK): decals.tank,
    Picture(TYRE): decals.tyre,
    Picture(FIN): decals.fin,
    Picture(WING): decals.wing,
    Picture(BACK): leathers.back,
    Picture(HUMP): leathers.hump,
    Picture(HELMET): leathers.helmet,
    Picture(SLEEVE): leathers.sleeve,
    Picture(LEG): leathers.leg,
    Picture(SWATCHES): _swatches,
}


def paint_livery(team: Team, width: int) -> Pixels:
    atlas = Image.new("RGBA", (width, width // 2), "white")
    for picture, painter in PAINTERS.items():
        oversize = ON_BOARD_OVERSIZE.get(picture, 1) if width == ON_BOARD_WIDTH else 2
        colours = leathers.suit_colours(team) if picture.region in SUIT else team
        with painting(atlas, picture.region, colours.main, picture.window, oversize=oversize) as canvas:
            painter(canvas, colours)
    if width == ON_BOARD_WIDTH:
        for picture in ON_BOARD_OVERSIZE:
            water.wet(atlas, picture.region, 4, trickles=picture in FAIRINGS)
    return np.asarray(atlas)
