"""A team's colours, as one texture for its bike and its rider."""

import numpy as np
from PIL import Image

from ..race.race import Team
from .canvas import Canvas, Pixels
from .mesh import Region

# Bodywork is painted as seen from each side, over this range of the bike's z and y.
BODY_Z, BODY_Y = (-1.05, 1.05), (0.08, 1.08)
RIGHT_FLANK: Region = (0.0, 0.0, 0.5, 0.5)
LEFT_FLANK: Region = (0.5, 0.0, 1.0, 0.5)
# These wrap round their part: underneath at the left and right edges, its front end at the top.
BACK: Region = (0.0, 0.5, 0.375, 1.0)
HELMET: Region = (0.375, 0.5, 0.625, 1.0)
SLEEVE: Region = (0.625, 0.5, 0.75, 1.0)
LEG: Region = (0.75, 0.5, 0.875, 1.0)
PLATE: Region = (0.875, 0.5, 1.0, 0.75)
MAIN: Region = (0.9, 0.81, 0.9, 0.81)
ACCENT: Region = (0.97, 0.81, 0.97, 0.81)
CARBON = (20, 21, 24)
WHITE = (240, 240, 240)
WET = (0.62, 0.62, 0.64)  # darkens every colour, as water and road dirt do
# Outlines as x, y, x, y..., drawn from each edge of their region.
BACK_STRIPE = (0.21, 0.2, 0.25, 0.2, 0.35, 0.7, 0.31, 0.7)
HELMET_FLASH = (0.0, 0.0, 0.2, 0.05, 0.24, 0.45, 0.44, 0.25, 0.46, 0.6, 0.3, 0.9, 0.14, 0.6, 0.0, 0.3)
HELMET_LINE = (0.465, 0.1, 0.5, 0.1, 0.5, 0.66, 0.33, 0.95, 0.31, 0.9, 0.465, 0.6)


def _ink(ground: tuple[int, int, int]) -> tuple[int, int, int]:
    return CARBON if sum(ground) > 440 else WHITE


def _from_edge(outline: tuple[float, ...], edge: int, inward: int) -> list[float]:
    return [value if index % 2 else edge + value * inward for index, value in enumerate(outline)]


def _flank(canvas: Canvas, team: Team, *, nose_right: bool) -> None:
    canvas.shape(
        team.trim, 0.36, 0.62, 0.62, 0.42, 0.86, 0.36, 1, 0.37, 1, 0.5, 0.74, 0.62, 0.5, 0.76, 0.3, 0.8
    )
    canvas.shape(team.accent, 0.3, 0.78, 0.5, 0.73, 0.74, 0.6, 0.8, 0.6, 0.8, 0.65, 0.52, 0.79, 0.3, 0.83)
    canvas.shape(CARBON, 0.2, 0.83, 0.52, 0.79, 0.8, 0.65, 0.8, 1, 0.2, 1)
    canvas.shape(team.trim, 0, 0.13, 0.16, 0.16, 0.3, 0.27, 0.3, 0.31, 0, 0.19)
    canvas.shape(CARBON, 0, 0.18, 0.27, 0.28, 0.28, 0.2, 0.44, 0.2, 0.47, 0.36, 0.58, 0.38, 0.4, 0.56, 0, 0.5)
    canvas.shape(team.trim, 0.5, 0.24, 0.7, 0.17, 0.7, 0.21, 0.52, 0.29)
    for gill in (0.70, 0.725):
        canvas.shape(CARBON, gill, 0.3, gill + 0.014, 0.3, gill - 0.006, 0.39, gill - 0.018, 0.4)
    if not nose_right:
        canvas.mirror()
    x = 0.625 if nose_right else 0.375
    canvas.words(_ink(team.trim), team.name, x, 0.55, 0.115, widest=0.24)
    canvas.words(WHITE, "RACING", x, 0.86, 0.06)


def _leathers(atlas: Image.Image, team: Team) -> None:
    with Canvas(atlas, BACK, team.main) as back:
        back.shape(team.trim, 0.33, 0, 0.67, 0, 0.62, 0.62, 0.38, 0.62)
        for edge, inward in ((0, 1), (1, -1)):
            back.shape(CARBON, edge, 0.2, edge + 0.2 * inward, 0.25, edge + 0.3 * inward, 0.8, edge, 1)
            back.shape(team.accent, *_from_edge(BACK_STRIPE, edge, inward))
        back.box(CARBON, 0, 0.8, 1, 1)
        back.words(_ink(team.main), team.name, 0.5, 0.71, 0.09, widest=0.24)
        back.words(_ink(team.trim), str(team.number), 0.5, 0.54, 0.15)
    for region in (SLEEVE, LEG):
        with Canvas(atlas, region, team.main) as limb:
            limb.shape(team.trim, 0, 0.3, 0.5, 0.15, 1, 0.3, 1, 0.5, 0.5, 0.35, 0, 0.5)
            limb.shape(team.accent, 0, 0.5, 0.5, 0.35, 1, 0.5, 1, 0.56, 0.5, 0.41, 0, 0.56)
            for left in (0, 0.82):
                limb.box(CARBON, left, 0, left + 0.18, 1)
    with Canvas(atlas, HELMET, CARBON) as helmet:
        for edge, inward in ((0, 1), (1, -1)):
            for colour, stripe in ((team.main, HELMET_FLASH), (WHITE, HELMET_LINE)):
                helmet.shape(colour, *_from_edge(stripe, edge, inward))


def paint_livery(team: Team, width: int) -> Pixels:
    atlas = Image.new("RGB", (2 * width, width), "white")  # twice the size, and shrunk for smooth edges
    for region in (RIGHT_FLANK, LEFT_FLANK):
        with Canvas(atlas, region, team.main) as flank:
            _flank(flank, team, nose_right=region == RIGHT_FLANK)
    _leathers(atlas, team)
    with Canvas(atlas, PLATE, team.main) as plate:
        plate.oval(WHITE, 0.06, 0.1, 0.94, 0.9)
        plate.words(CARBON, str(team.number), 0.5, 0.52, 0.62, widest=0.74)
    with Canvas(atlas, (0.875, 0.75, 1.0, 0.875), team.main) as swatches:
        swatches.box(team.accent, 0.5, 0, 1, 1)
    return np.asarray(atlas.reduce(2).convert("RGBA"))
