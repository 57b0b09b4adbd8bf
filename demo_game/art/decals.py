"""The painting of each panel of a bike, in the coordinates that livery.py gives it."""

from ..race.race import TEAMS, Rgb, Team
from .canvas import Canvas, curve
from .palette import BLACK, SEAM, SUEDE, WHITE, YELLOW, ink_on


def _sticker(canvas: Canvas, name: str, ground: Rgb, x: float, y: float, height: float) -> None:
    half = 0.4 * height * len(name)
    canvas.box(ground, x - half, y - 0.6 * height, x + half, y + 0.6 * height)
    canvas.words(ink_on(ground), name, x, y, height, widest=1.8 * half)


# fmt: off
def _sweep(side: Canvas, team: Team) -> None:
    above, below = curve(.8, .62, .5, .625, .2, .585, -.1, .5), curve(-.3, .36, 0, .375, .3, .4, .6, .5)
    side.shape(team.trim, *above, *below)
    side.line(team.accent, .012, *curve(.8, .645, .5, .65, .2, .61, -.1, .525))
    side.shape(team.accent, *curve(.6, .46, .3, .365, 0, .345, -.3, .335), *below)


def _slashes(side: Canvas, team: Team) -> None:
    side.shape(team.trim, .34, .8, .58, .2, -.5, .2, -.5, .8)
    for z, wide, colour in ((.365, .022, team.accent), (-.12, .05, team.main), (-.18, .025, team.main)):
        side.shape(colour, z, .8, z + .24, .2, z + .24 - wide, .2, z - wide, .8)


def _dart(side: Canvas, team: Team) -> None:
    for colour, lead in ((team.accent, .04), (team.trim, 0)):
        side.shape(colour, .1 + lead, .8, .55 + lead, .52, .25 + lead, .27, -.5, .27, -.5, .8)
    side.shape(team.main, -.2, .7, .04, .5, -.14, .3, -.5, .3)


def fairing(side: Canvas, team: Team) -> None:
    """Each pattern leaves the trim's colour under the team's name."""
    (_sweep, _slashes, _dart)[TEAMS.index(team) % 3](side, team)
    side.shape(BLACK, *curve(.6, .33, .35, .27, 0, .265, -.45, .3), -.45, .1, .6, .1)
    side.shape(team.trim, *curve(.93, .735, .8, .745, .66, .775, .55, .82), .56, .71, .9, .7)
    side.line(team.accent, .005, *curve(.94, .742, .8, .754, .66, .785, .55, .831))
    side.shape(BLACK, *curve(1, .765, .94, .745, .84, .715, .7, .705, .56, .72), .56, .69, .75, .65, 1, .65)
    side.words(ink_on(team.main), "BOKEH", .73, .808, .03)
    for z in (.3, .245, .19):  # gills
        side.shape(SEAM, z, .725, z - .032, .72, z - .004, .665, z + .034, .67)
    side.line(SEAM, .002, .46, .76, .49, .66)
    fasteners = (.52, .7), (.12, .68), (.39, .31), (.02, .3), (.05, .55)
    for z, y in fasteners:
        side.dot(SEAM, z, y, .007)
        side.dot((150, 152, 158), z, y, .0045)
    side.words(ink_on(team.trim), team.name, .24, .49, .11, widest=.38)
    _sticker(side, "MENISCUS", team.main, .24, .318, .034)
    side.words(WHITE, "FRESNEL", .14, .205, .075)
    _sticker(side, "SNELL", WHITE, .405, .712, .02)
    side.words(ink_on(team.main), "NIMBUS OIL", .405, .683, .014)
    _sticker(side, "BOKEH", YELLOW, -.18, .235, .036)


def tail_side(side: Canvas, team: Team) -> None:
    side.line(team.trim, .012, *curve(-.45, .8, -.62, .875, -1, .965))
    underside = curve(-.42, .8, -.52, .735, -.75, .795, -1, .895)
    side.shape(BLACK, -.08, .9, -.36, .9, *underside, -1, .58, -.08, .58)
    side.words(ink_on(team.main), "SNELL", -.69, .835, .05)


def tail(top: Canvas, team: Team) -> None:
    top.shape(team.trim, *curve(-.028, -1.01, -.052, -.8, -.07, -.55), 0, -.55, 0, -1.01)
    top.line(team.accent, .007, *curve(-.036, -1.01, -.062, -.8, -.082, -.55))
    top.shape(SUEDE, 0, -.6, *curve(-.07, -.595, -.11, -.53, -.125, -.4, -.1, -.08), 0, -.08)
    top.dot(SEAM, -.02, -.965, .0035)
    top.reflect()
    top.words(ink_on(team.trim), str(team.number), 0, -.86, .085, widest=.075)
    top.words(ink_on(team.trim), team.name, 0, -.925, .014, widest=.062)


def nose(front: Canvas, team: Team) -> None:
    front.shape(team.trim, 0, -.06, *curve(-.05, -.058, -.085, .02, -.106, .12, -.13, .27), 0, .27)
    front.line(team.accent, .006, *curve(-.057, -.06, -.094, .02, -.116, .12, -.141, .27))
    front.box(BLACK, -.18, -.1, 0, -.066)
    front.reflect()
    front.words(ink_on(team.trim), str(team.number), 0, .045, .155, widest=.16)
    front.words(ink_on(team.trim), "FRESNEL", 0, -.04, .02)


def tank(top: Canvas, team: Team) -> None:
    top.shape(BLACK, 0, 0, .15, 0, .26, .3, .38, .55, .44, .8, .5, .8, .5, 1, 0, 1)
    top.box(team.trim, .47, 0, .5, .8)
    top.reflect()


def tyre(rubber: Canvas, _: Team) -> None:
    """As it looks when it spins: the tread's grooves are bands, and the maker's name a streak."""
    rubber.box((118, 118, 118), 0, 0, 1, 1)
    for y in (.24, .36, .48, .6, .72):
        rubber.box((70, 70, 70), 0, y, 1, y + .02)
    for y in (.035, .935):
        rubber.box(WHITE, .1, y, .3, y + .02)


def fin(blade: Canvas, team: Team) -> None:
    blade.box(BLACK, 0, 0, 1, 0.62)
    blade.box(team.trim, 0, 0.62, 1, 0.68)


def wing(blade: Canvas, team: Team) -> None:
    """From its upper root, round its tip, to its lower root."""
    blade.box(BLACK, 0, 0, 1, 1)
    blade.box(team.trim, 0, .3, 1, .76)
    blade.box(team.main, 0, .34, 1, .72)
# fmt: on
