"""A team's colours, as one texture for its bike and its rider."""

import numpy as np
from PIL import Image

from ..race.race import Rgb, Team
from .canvas import CARBON, WHITE, Canvas, Picture, Pixels, curve, painting
from .mesh import Region


def _cells(left: float, top: float, wide: float, high: float) -> Region:
    """The atlas is 16 square cells by 8."""
    return left / 16, top / 8, (left + wide) / 16, (top + high) / 8


# Painted in metres: from the left and from the right in z and y, from above in x and z.
FAIRINGS = (
    Picture(_cells(0, 0, 6, 3), (0.8, 0.78, -0.45, 0.1)),
    Picture(_cells(6, 0, 6, 3), (-0.45, 0.78, 0.8, 0.1)),
)
TAIL_SIDES = (
    Picture(_cells(12, 0, 4, 1.5), (-0.08, 0.98, -1.0, 0.58)),
    Picture(_cells(12, 1.5, 4, 1.5), (-1.0, 0.98, -0.08, 0.58)),
)
TAIL = Picture(_cells(9, 3, 2, 5), (-0.17, -1.01, 0.17, -0.08))
NOSE, UP_THE_NOSE = Picture(_cells(0, 3, 4, 3.5), (-0.29, 0.36, 0.29, -0.14)), (0, 0.75, -0.66)
# These wrap round their part, with its front end at the top and its underside at the left and right.
BACK, HUMP, TANK = _cells(4, 3, 5, 5), _cells(13, 5.5, 1.5, 1.25), _cells(13, 6.75, 1.5, 1.25)
GLOVE, BOOT = _cells(14.5, 3, 1.5, 1.5), _cells(14.5, 4.5, 1.5, 1.5)
HELMET = _cells(0, 6.5, 4, 1.5)  # the face is at the left and right
SLEEVE, LEG = _cells(13, 3, 1.5, 2.5), _cells(11, 3, 2, 5)  # the root is at the top
FIN = _cells(14.5, 7, 1, 1)  # and here the tip is at the bottom
SWATCHES = _cells(14.5, 6, 1.5, 1)
MAIN, TRIM = _cells(14.875, 6.5, 0, 0), _cells(15.625, 6.5, 0, 0)
# The bike's own cameras are a hand's breadth from these pictures, and see little of the others.
ON_BOARD_WIDTH, ON_BOARD_OVERSIZE = 2048, {FAIRINGS[0]: 4, TAIL: 3, NOSE: 3}
SEAM, STRETCH, SUEDE = (8, 8, 10), (44, 45, 50), (26, 26, 29)
YELLOW = (250, 205, 20)


def _ink(ground: Rgb) -> Rgb:
    return CARBON if sum(ground) > 440 else WHITE


def _sticker(canvas: Canvas, name: str, ground: Rgb, x: float, y: float, height: float) -> None:
    half = 0.4 * height * len(name)
    canvas.box(ground, x - half, y - 0.6 * height, x + half, y + 0.6 * height)
    canvas.words(_ink(ground), name, x, y, height, widest=1.8 * half)


# fmt: off
def _fairing(side: Canvas, team: Team) -> None:
    above, below = curve(.8, .62, .5, .625, .2, .585, -.1, .5), curve(-.3, .36, 0, .375, .3, .4, .6, .5)
    side.shape(team.trim, *above, *below)
    side.line(team.accent, .012, *curve(.8, .645, .5, .65, .2, .61, -.1, .525))
    side.shape(team.accent, *curve(.6, .46, .3, .365, 0, .345, -.3, .335), *below)
    side.shape(CARBON, *curve(.6, .33, .35, .27, 0, .265, -.45, .3), -.45, .1, .6, .1)
    for z in (.3, .245, .19):  # gills
        side.shape(SEAM, z, .725, z - .032, .72, z - .004, .665, z + .034, .67)
    side.line(SEAM, .002, .46, .76, .49, .66)
    for z, y in ((.52, .7), (.12, .68), (.39, .31), (.02, .3), (.05, .55)):  # fasteners
        side.dot(SEAM, z, y, .007)
        side.dot((150, 152, 158), z, y, .0045)
    side.words(_ink(team.trim), team.name, .24, .49, .11, widest=.38)
    side.words(_ink(team.main), "MENISCUS", .24, .318, .04)
    side.words(WHITE, "FRESNEL", .14, .205, .075)
    _sticker(side, "SNELL", WHITE, .405, .712, .02)
    side.words(_ink(team.main), "NIMBUS OIL", .405, .683, .014)
    _sticker(side, "BOKEH", YELLOW, -.18, .235, .036)


def _tail_side(side: Canvas, team: Team) -> None:
    side.shape(team.trim, *curve(-.4, .75, -.6, .85, -1, .97), -1, .86, -.5, .68)
    underside = curve(-.42, .8, -.52, .735, -.75, .795, -1, .895)
    side.shape(CARBON, -.08, .9, -.36, .9, *underside, -1, .58, -.08, .58)
    side.words(_ink(team.trim), "SNELL", -.67, .83, .055)


def _tail(top: Canvas, team: Team) -> None:
    top.shape(team.trim, *curve(-.028, -1.01, -.052, -.8, -.07, -.55), 0, -.55, 0, -1.01)
    top.line(team.accent, .007, *curve(-.036, -1.01, -.062, -.8, -.082, -.55))
    top.shape(SUEDE, 0, -.6, *curve(-.07, -.595, -.11, -.53, -.125, -.4, -.1, -.08), 0, -.08)
    top.dot(SEAM, -.02, -.965, .0035)
    top.reflect()
    top.words(_ink(team.trim), str(team.number), 0, -.86, .085, widest=.075)
    top.words(_ink(team.trim), team.name, 0, -.925, .014, widest=.062)


def _nose(front: Canvas, team: Team) -> None:
    front.shape(team.trim, 0, -.06, *curve(-.055, -.055, -.09, .02, -.118, .12, -.15, .26), 0, .26)
    front.line(team.accent, .008, *curve(-.066, -.06, -.102, .02, -.131, .12, -.166, .26))
    front.shape(team.trim, *curve(-.16, -.02, -.215, .09, -.262, .27), -.29, .27, -.29, .15)
    front.shape(CARBON, *curve(0, -.068, -.07, -.062, -.15, -.035, -.22, .05, -.29, .17), -.29, -.14, 0, -.14)
    front.reflect()
    front.words(_ink(team.trim), str(team.number), 0, .045, .155, widest=.16)
    front.words(_ink(team.trim), "FRESNEL", 0, -.04, .02)


def _back(back: Canvas, team: Team) -> None:
    back.shape(team.trim, .5, 0, .2, 0, *curve(.22, .2, .33, .36, .39, .54, .5, .64))
    back.line(team.accent, .022, *curve(.2, .2, .31, .37, .37, .56, .5, .67))
    back.shape(CARBON, 0, .22, *curve(.14, .25, .24, .45, .27, .62, .2, .8), 0, .8)
    back.box(CARBON, 0, .64, .5, .71)
    for y in (.65, .672, .694):
        back.line(STRETCH, .009, .2, y, .5, y)
    back.shape(SUEDE, 0, .8, *curve(.2, .8, .33, .9, .5, .915), .5, 1, 0, 1)
    back.line(SEAM, .004, *curve(.36, 0, .35, .2, .25, .27))
    back.reflect()
    back.words(_ink(team.main), team.name, .5, .795, .125, widest=.29)


def _helmet(shell: Canvas, team: Team) -> None:
    shell.box(WHITE, 0, 0, 1, 1)
    upper, lower = curve(.1, .2, .2, .42, .34, .3, .5, .5), curve(.5, .8, .33, .62, .22, .8, 0, .84)
    shell.shape(team.main, 0, .12, *upper, *lower)
    shell.shape(CARBON, *curve(0, .93, .22, .88, .34, .74, .5, .88), .5, 1, 0, 1)
    shell.shape(team.main, .42, 0, .5, 0, .5, .36)
    shell.shape(SEAM, *curve(0, .41, .14, .42, .27, .52), *curve(.27, .64, .14, .74, 0, .76))
    shell.box(SEAM, 0, .8, .035, .88)
    shell.reflect()


def _sleeve(arm: Canvas, team: Team) -> None:
    """On a limb, the crook of the joint is a quarter of the way across, and its point three quarters."""
    arm.shape(team.trim, 0, 0, 1, 0, 1, .22, .75, .17, .25, .27, 0, .22)
    arm.line(team.accent, .016, 0, .23, .25, .28, .75, .18, 1, .23)
    arm.shape(CARBON, .17, .2, .33, .2, .44, .5, .38, 1, .12, 1, .06, .5)
    arm.line(SEAM, .008, 0, .68, .25, .72, .75, .64, 1, .68)


def _leg(leg: Canvas, team: Team) -> None:
    leg.shape(team.trim, 0, .7, .25, .76, .5, .7, .75, .64, 1, .7, 1, 1, 0, 1)
    leg.shape(CARBON, .12, .1, .38, .1, .45, .5, .32, .72, .18, .72, .05, .5)
    for x, way in ((.5, 1), (1, -1)):
        leg.line(team.trim, .014, x - .08 * way, .12, x + .02 * way, .3, x, .5)
    leg.box(CARBON, .58, .315, .92, .37)
    for y in (.325, .343, .361):
        leg.line(STRETCH, .007, .58, y, .92, y)
    leg.shape(CARBON, 0, .9, .25, .83, .5, .9, .75, .96, 1, .9, 1, 1, 0, 1)
    leg.line(SEAM, .012, 0, .77, 1, .77)


def _tank(tank: Canvas, team: Team) -> None:
    tank.shape(CARBON, 0, 0, .15, 0, .26, .3, .38, .55, .44, .8, .5, .8, .5, 1, 0, 1)
    tank.box(team.trim, .47, 0, .5, .8)
    tank.reflect()
# fmt: on


def _hump(part: Canvas, team: Team) -> None:
    part.shape(team.trim, 0.44, 0, 0.56, 0, 0.6, 1, 0.4, 1)
    part.shape(CARBON, 0, 0, 0.2, 0, 0.3, 1, 0, 1)
    part.reflect()


def _guard(part: Canvas, team: Team) -> None:
    """A glove or a boot."""
    part.box(SUEDE, 0, 0, 1, 1)
    part.shape(team.main, *curve(0.5, 0.1, 0.32, 0.2, 0.3, 0.45, 0.42, 0.66, 0.5, 0.68))
    part.line(team.trim, 0.035, *curve(0.2, 0.2, 0.22, 0.5, 0.36, 0.76, 0.5, 0.8))
    part.oval(CARBON, 0.4, 0.3, 0.6, 0.5)
    part.reflect()


def _fin(fin: Canvas, team: Team) -> None:
    fin.box(CARBON, 0, 0, 1, 0.62)
    fin.box(team.trim, 0, 0.62, 1, 0.68)


def _swatches(swatches: Canvas, team: Team) -> None:
    swatches.box(team.trim, 0.5, 0, 1, 1)


PAINTERS = {
    **dict.fromkeys(FAIRINGS, _fairing),
    **dict.fromkeys(TAIL_SIDES, _tail_side),
    **dict.fromkeys(map(Picture, (GLOVE, BOOT)), _guard),
    TAIL: _tail,
    NOSE: _nose,
    Picture(TANK): _tank,
    Picture(FIN): _fin,
    Picture(BACK): _back,
    Picture(HUMP): _hump,
    Picture(HELMET): _helmet,
    Picture(SLEEVE): _sleeve,
    Picture(LEG): _leg,
    Picture(SWATCHES): _swatches,
}


def paint_livery(team: Team, width: int) -> Pixels:
    atlas = Image.new("RGBA", (width, width // 2), "white")
    for picture, painter in PAINTERS.items():
        oversize = ON_BOARD_OVERSIZE.get(picture, 1) if width == ON_BOARD_WIDTH else 2
        with painting(atlas, picture.region, team.main, picture.window, oversize=oversize) as canvas:
            painter(canvas, team)
    return np.asarray(atlas)
