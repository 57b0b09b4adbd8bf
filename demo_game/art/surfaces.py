"""Pictures of what the circuit is built of: barriers, concrete, cladding, the tunnel and the woods."""

import numpy as np

from ..race.race import TEAMS, Rgb
from ..race.track import FloatArray
from .canvas import Canvas, curve, noise
from .crowd import COATS, figure
from .palette import BLACK, NAVY, RED, SEAM, WHITE, YELLOW, mixed

ORANGE = (250, 110, 20)
JOINT = (48, 48, 48)
GLASS = np.array([26, 34, 44])


def _weather(canvas: Canvas, seed: int, strength: float, foot: float = 0.6) -> None:
    """Blotches, streaks that run down from the top, and dirt that splashes up to darken the foot."""
    down = np.linspace(0, 1, 32)[:, None]
    streaks = noise((2, 128), seed, 0.5)[0].clip(0) * (1.1 - down)
    stains = 0.9 + strength * (0.4 * noise((32, 128), seed, 1.2) - streaks)
    canvas.shade(stains * np.interp(down, (0.7, 1), (1, foot)))


def drop(canvas: Canvas, colour: Rgb, left: float, top: float, wide: float, high: float) -> None:
    """The circuit's emblem."""
    outline = curve(
        0.5, 0, 0.22, 0.36, 0.01, 0.68, 0.14, 0.92, 0.5, 1, 0.86, 0.92, 0.99, 0.68, 0.78, 0.36, 0.5, 0
    )
    canvas.shape(colour, *(np.reshape(outline, (-1, 2)) * (wide, high) + (left, top)).ravel())


def _ramp(*stops: float) -> FloatArray:
    """For shading from top to bottom."""
    return np.array(stops)[:, None]


def concrete(wall: Canvas) -> None:
    wall.box((205, 205, 200), 0, 0, 1, 0.1)
    wall.box((120, 120, 118), 0, 0.1, 1, 0.13)
    for x in (0, 0.5):
        wall.box(JOINT, x, 0, x + 0.004, 1)
        for slot in (0.1, 0.35):
            wall.box(BLACK, x + slot, 0.9, x + slot + 0.05, 1)
    _weather(wall, 1, 0.11)


def armco(rails: Canvas) -> None:
    for x in np.arange(0.02, 1, 1 / 3):
        rails.box((130, 134, 138), x, 0, x + 0.004, 1)
        for y in (0.16, 0.48, 0.8):
            rails.box(JOINT, x + 0.012, y - 0.02, x + 0.018, y + 0.02)
    rails.shade(_ramp(*(1, 0.7, 0.36, 0.62, 1, 0.7, 0.4, 0.06) * 3, 0.1))
    _weather(rails, 2, 0.05, foot=0.8)


def tyres(stacks: Canvas) -> None:
    stacks.box(RED, 0, 0, 0.5, 1)
    tread = np.sin(np.linspace(0.1, np.pi - 0.1, 8)) ** 0.7
    stacks.shade(np.outer(np.tile([0.9, 1, 0.95, 0.8, 0.3], 5), np.tile(0.5 + 0.5 * tread, 10)))
    _weather(stacks, 3, 0.08)


def portal(wall: Canvas) -> None:
    """Cast in panels, each with the holes of its ties."""
    wall.shade(np.random.default_rng(1).uniform(0.82, 1, (5, 10)).repeat(8, 0).repeat(8, 1))
    for x in np.arange(0, 1, 0.1):
        wall.box((84, 84, 84), x, 0, x + 0.001, 1)
    for y in np.arange(0, 1, 0.2):
        wall.box((84, 84, 84), 0, y, 1, y + 0.002)
    _weather(wall, 4, 0.16)


def tunnel(lining: Canvas) -> None:
    """From the crown down to the road, and from half way to one lamp to half way to the next."""
    lining.box((92, 92, 94), 0, 0, 1, 0.7)
    for y in (0.2, 0.36, 0.62, 0.65):  # cable trays
        lining.box(BLACK, 0, y, 1, y + 0.014)
    for x in np.arange(0, 1, 1 / 6):
        lining.box((150, 150, 150), x, 0.7, x + 0.003, 1)
    lining.box(NAVY, 0, 0.86, 1, 0.895)
    lining.box(RED, 0, 0.902, 1, 0.912)
    lining.box(JOINT, 0, 0.96, 1, 1)
    for x in np.arange(0, 1, 0.25):
        lining.box(YELLOW, x, 0.965, x + 0.125, 0.995)
    lining.box(JOINT, 0, 0, 0.035, 0.96)  # a rib
    y, x = np.mgrid[0:1:24j, -1:1:24j]
    pool = np.exp(-((x / (0.25 + 0.9 * np.abs(y - 0.36))) ** 2))
    lining.shade(0.42 + 0.58 * pool * np.interp(y, (0.1, 0.4), (0.3, 1)))


def roof(cloth: Canvas) -> None:
    """One bay of stretched fabric from below, from its front edge back."""
    for x in np.arange(1, 8) / 8:
        cloth.box((170, 172, 176), x, 0, x + 0.003, 1)
    for y in (0, 0.33, 0.66):
        cloth.box((70, 76, 86), 0, y, 1, y + 0.022)
    cloth.shade(_ramp(1, 0.85, 0.66, 0.45) * (0.55 + 0.45 * np.sin(np.linspace(0, np.pi, 12))))


def gable(wall: Canvas) -> None:
    """A stand's end, with the track to the left: ribbed cladding, lit gates, and a great drop."""
    wall.shape(WHITE, 0, 0.69, 1, -0.01, 1, 0.035, 0, 0.735)
    wall.shape(RED, 0, 0.75, 1, 0.05, 1, 0.1, 0, 0.8)
    wall.box((140, 140, 138), 0, 0.86, 1, 1)
    wall.box(JOINT, 0.28, 0.775, 0.64, 0.8)
    for left in (0.3, 0.41, 0.52):
        _room(wall, np.array([225, 175, 100]), left, 0.8, left + 0.1, 1)
    _people(wall, ORANGE, np.array([0.33, 0.54]), 0.86, 0.12)
    drop(wall, WHITE, 0.69, 0.38, 0.22, 0.38)
    wall.shade(np.tile([1, 0.9, 0.72], (1, 30)))
    _weather(wall, 5, 0.1)


def forest(woods: Canvas) -> None:
    """Crowns lit from above, in darker and lighter stands."""
    crowns = noise((128, 256), 6, 1.6, 0.03)
    relief = crowns - np.roll(crowns, 2, axis=0)
    woods.shade(0.52 + 0.1 * crowns + 0.16 * relief + 0.09 * noise((128, 256), 7, 2.2))


def _room(front: Canvas, light: FloatArray, left: float, top: float, right: float, bottom: float) -> None:
    """Brightest just under its ceiling."""
    for depth in np.linspace(0, 0.85, 10) ** 1.5:
        red, green, blue = (GLASS + light * (1 - depth) ** 2.5).astype(int).tolist()
        front.box((red, green, blue), left, top + depth * (bottom - top), right, bottom)


def _people(canvas: Canvas, coat: Rgb, positions: FloatArray, top: float, height: float) -> None:
    tall = round(height * canvas.size[1])
    poses = [figure(coat, pose, (tall // 2, tall)) for pose in (1, 2)]
    for index, x in enumerate(positions):
        canvas.stamp(poses[index % 2], x, top)


def pits(front: Canvas) -> None:
    """Two floors of glass over two open garages."""
    rng = np.random.default_rng(5)
    for top in (0.07, 0.33):
        for left in np.arange(0, 1, 1 / 8):
            _room(
                front,
                np.array([225, 175, 100]) * rng.uniform(0.4, 1) ** 2,
                left + 0.003,
                top,
                left + 0.122,
                top + 0.19,
            )
        _people(front, COATS[0], rng.uniform(0, 0.97, 12), top + 0.08, 0.11)
        front.box((150, 154, 160), 0, top + 0.2, 1, top + 0.235)
    for left, team in zip((0.04, 0.54), TEAMS, strict=False):
        colour = mixed(team.main, BLACK, 0.5)
        _room(front, np.array([150, 160, 170]), left, 0.69, left + 0.42, 1)
        for x in left + np.arange(0.03, 0.4, 0.08):  # strip lights, screens, and racks of tyres
            front.box(WHITE, x, 0.7, x + 0.045, 0.708)
            front.box((70, 120, 160), x + 0.01, 0.77, x + 0.035, 0.8)
            front.oval(SEAM, x - 0.02, 0.9, x + 0.01, 0.97)
        front.box(colour, left, 0.61, left + 0.42, 0.68)
        front.words(WHITE, team.name, left + 0.21, 0.646, 0.06)
        for x in (0, 0.37):
            front.box(colour, left + x, 0.76, left + x + 0.05, 1)
            front.words(WHITE, str(team.number), left + x + 0.025, 0.82, 0.07)
        _people(front, colour, left + rng.uniform(0.06, 0.33, 4), 0.82, 0.18)


def marshals(hut: Canvas) -> None:
    _room(hut, np.array([170, 150, 110]), 0.05, 0.06, 0.95, 0.6)
    _people(hut, ORANGE, np.array([0.16, 0.56]), 0.12, 0.56)
    hut.box(WHITE, 0, 0.6, 1, 1)
    hut.box(ORANGE, 0, 0.68, 1, 0.8)
    _weather(hut, 8, 0.06)
