"""The painting of what a rider wears. Each picture wraps round its part, as livery.py lays out."""

import functools

import numpy as np

from ..race.race import TEAMS, Team
from ..race.track import FloatArray
from .canvas import Canvas, curve, noise
from .palette import BLACK, SEAM, SUEDE, WHITE, ink_on

STRETCH = (44, 45, 50)  # the ribbed panels that let the leather bend


def suit_colours(team: Team) -> Team:
    """Most riders wear their bike's colours the other way round, which sets them off from it."""
    return team if TEAMS.index(team) % 3 == 1 else team._replace(main=team.trim, trim=team.main)


@functools.cache
def _creases(*depths: float) -> FloatArray:
    """Shadows of folds that run round a part, as deep as `depths` from its one end to the other."""
    folds = np.exp(-3 * noise((48, 10), 1, 1.3, 0.7) ** 2)
    return np.asarray(
        1 - folds * np.interp(np.linspace(1, len(depths), 48), np.arange(len(depths)) + 1, depths)[:, None]
    )


# fmt: off
def back(suit: Canvas, team: Team) -> None:
    suit.shape(team.trim, .5, 0, .2, 0, *curve(.22, .2, .33, .36, .39, .54, .5, .64))
    suit.line(team.accent, .022, *curve(.2, .2, .31, .37, .37, .56, .5, .67))
    suit.shape(BLACK, 0, .22, *curve(.14, .25, .24, .45, .27, .62, .2, .8), 0, .8)
    suit.box(BLACK, 0, .64, .5, .71)
    for y in (.65, .672, .694):
        suit.line(STRETCH, .009, .2, y, .5, y)
    suit.shape(SUEDE, 0, .8, *curve(.2, .8, .33, .9, .5, .915), .5, 1, 0, 1)
    suit.line(SEAM, .004, *curve(.36, 0, .35, .2, .25, .27))
    suit.reflect()
    suit.shade(_creases(.1, .1, .3, .3, .1, .2))
    suit.words(ink_on(team.main), team.name, .5, .795, .125, widest=.29)


def helmet(shell: Canvas, team: Team) -> None:
    band, ground = ((WHITE, team.main), (team.accent, team.trim), (team.main, WHITE))[TEAMS.index(team) % 3]
    shell.box(ground, 0, 0, 1, 1)
    upper, lower = curve(.1, .2, .2, .42, .34, .3, .5, .5), curve(.5, .8, .33, .62, .22, .8, 0, .84)
    shell.shape(band, 0, .12, *upper, *lower)
    shell.shape(BLACK, *curve(0, .93, .22, .88, .34, .74, .5, .88), .5, 1, 0, 1)
    shell.shape(band, .42, 0, .5, 0, .5, .36)
    shell.shape(SEAM, *curve(0, .41, .14, .42, .27, .52), *curve(.27, .64, .14, .74, 0, .76))
    shell.box(SEAM, 0, .8, .035, .88)
    shell.reflect()


def sleeve(suit: Canvas, team: Team) -> None:
    """On a limb, the crook of the joint is a quarter of the way across, and its point three quarters."""
    suit.shape(team.trim, 0, 0, 1, 0, 1, .22, .75, .17, .25, .27, 0, .22)
    suit.line(team.accent, .016, 0, .23, .25, .28, .75, .18, 1, .23)
    suit.shape(BLACK, .17, .2, .33, .2, .44, .5, .38, 1, .12, 1, .06, .5)
    suit.shape(team.trim, 0, .74, .25, .78, .75, .68, 1, .74, 1, 1, 0, 1)
    suit.box(BLACK, 0, .9, 1, 1)
    suit.line(SEAM, .012, 0, .74, .25, .78, .75, .68, 1, .74)
    suit.shade(_creases(.1, .3, .4, .2, .2))


def leg(suit: Canvas, team: Team) -> None:
    suit.shape(team.trim, 0, .7, .25, .76, .5, .7, .75, .64, 1, .7, 1, 1, 0, 1)
    suit.shape(STRETCH, .2, .1, .3, .1, .39, .5, .3, .72, .2, .72, .11, .5)
    for x, way in ((.5, 1), (1, -1)):
        suit.line(team.trim, .024, x - .08 * way, .12, x + .02 * way, .3, x, .5)
    suit.box(BLACK, .58, .3, .92, .355)
    for y in (.31, .328, .346):
        suit.line(STRETCH, .007, .58, y, .92, y)
    suit.shape(BLACK, 0, .9, .25, .83, .5, .9, .75, .96, 1, .9, 1, 1, 0, 1)
    suit.line(SEAM, .012, 0, .8, 1, .8)
    suit.shade(_creases(.3, .3, .4, .2, .1))


def hump(part: Canvas, team: Team) -> None:
    part.shape(team.trim, 0.44, 0, 0.56, 0, 0.6, 1, 0.4, 1)
    part.shape(BLACK, 0, 0, 0.2, 0, 0.3, 1, 0, 1)
    part.reflect()


def finger(part: Canvas, team: Team) -> None:
    """From its knuckle to its tip, and dark where it meets its neighbours."""
    part.box(BLACK, 0, 0, 1, .16)
    part.box(team.trim, 0, .16, 1, .18)
    part.shade(np.array([[.25, .9, 1, .9] * 2 + [.25]]))


def guard(part: Canvas, team: Team) -> None:
    """A glove or a boot."""
    part.box(STRETCH, 0, 0, 1, 1)
    part.shape(team.main, *curve(0.5, 0.1, 0.32, 0.2, 0.3, 0.45, 0.42, 0.66, 0.5, 0.68))
    part.line(team.trim, 0.07, *curve(0.2, 0.2, 0.22, 0.5, 0.36, 0.76, 0.5, 0.8))
    part.oval(BLACK, 0.4, 0.3, 0.6, 0.5)
    part.reflect()
# fmt: on
