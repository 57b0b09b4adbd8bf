"""A team's colours, as one texture for its bike and its rider."""

import numpy as np
from PIL import Image

from ..race.race import Team
from . import decals, leathers, water
from .canvas import WHOLE, Canvas, Picture, Pixels, painting
from .mesh import UV, Mesh, Region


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
SWATCHES, FINGER = _cells(14.5, 6, 1, 1), _cells(15.5, 6, 0.5, 1)
MAIN = _cells(14.75, 6.5, 0, 0)
# The bike's own cameras are a hand's breadth from these pictures. Their sizes then, in texels:
CLOSE_UPS = {
    **dict.fromkeys(FAIRINGS, (1664, 960)),
    TAIL: (512, 1408),
    Picture(WING): (384, 768),
    Picture(FIN): (320, 192),
}
MIP_BLOCK = 8  # what a close-up's sides are a multiple of, so that they can be halved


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
    Picture(FINGER): leathers.finger,
    Picture(HUMP): leathers.hump,
    Picture(HELMET): leathers.helmet,
    Picture(SLEEVE): leathers.sleeve,
    Picture(LEG): leathers.leg,
    Picture(SWATCHES): _swatches,
}


def paint_livery(team: Team, width: int) -> Pixels:
    atlas = Image.new("RGBA", (width, width // 2), "white")
    for picture, painter in PAINTERS.items():
        colours = leathers.suit_colours(team) if picture.region in SUIT else team
        with painting(atlas, picture.region, colours.main, picture.window, oversize=2) as canvas:
            painter(canvas, colours)
    return np.asarray(atlas)


def _close_up(picture: Picture, panel: Mesh, team: Team) -> tuple[Mesh, Pixels]:
    """Only as much of the picture is painted as the panel uses."""
    uvs = panel.vertices[:, UV]
    low, high = uvs.min(axis=0), uvs.max(axis=0)
    wide, tall = (np.ceil((high - low) * CLOSE_UPS[picture] / MIP_BLOCK).astype(int) * MIP_BLOCK).tolist()
    image = Image.new("RGBA", (wide, tall))
    with painting(image, WHOLE, team.main, picture.window_between(low, high), oversize=2) as canvas:
        PAINTERS[picture](canvas, team)
    water.wet(image, WHOLE, trickles=picture in FAIRINGS)
    return panel.having(UV, (uvs - low) / (high - low)), np.asarray(image)


def close_ups(mesh: Mesh, team: Team) -> tuple[list[tuple[Mesh, Pixels]], Mesh]:
    """The panels of `mesh` that get a large, wet picture of their own, each with it; and the rest."""
    panels = []
    for picture in CLOSE_UPS:
        corner, opposite = np.reshape(picture.region, (2, 2))
        uvs = (mesh.vertices[:, UV] - corner) / (opposite - corner)
        inside = (np.abs(uvs[mesh.triangles].mean(axis=1) - 0.5) < 0.5).all(axis=1)
        if inside.any():
            panels.append(_close_up(picture, mesh.having(UV, uvs).part(inside), team))
            mesh = mesh.part(~inside)
    return panels, mesh
