"""What the rider sees: the bars, the screen's frame, and the dash."""

import numpy as np
from PIL import Image

from ..race.riding import gear_and_revs
from ..race.track import Floats
from .bike import ALLOY, CARBON, GOLD, MATT, bike, windscreen
from .canvas import Canvas, Pixels
from .mesh import POSITION, SKY, Mesh, Paint, box, join, loft, rod, sheet

DASH_SIZE = (256, 128)
DASH_FACE = np.array(
    [[(0.075, 0.965, 0.545), (-0.075, 0.965, 0.545)], [(0.075, 0.897, 0.515), (-0.075, 0.897, 0.515)]]
)
REV_LIGHTS = 20


def glass_outline() -> Floats:
    """Round the windscreen's edge, on the bike."""
    grid = windscreen()
    return np.vstack([grid[0, ::2], grid[4, -1], grid[-1, ::-6], grid[4, 0]])


def glass() -> Mesh:
    return sheet(windscreen(), Paint())


def dash() -> Mesh:
    return sheet(DASH_FACE, Paint(glow=1.0, gloss=0.3, region=(0, 0, 1, 1))).having(SKY, 0.2)


def cockpit() -> Mesh:
    screen = windscreen()
    housing = box((0, 0, 0), (0.176, 0.092, 0.03), MATT)
    places = housing.vertices[:, POSITION]
    places[:, 2] += 0.44 * places[:, 1]  # tilted back, as the face is
    left = [
        rod(screen[:, 0], 0.012, CARBON, 8),
        rod([(0.1, 0.87, 0.48), (0.1, 0.888, 0.472), (0.1, 0.889, 0.4715)], [0.024, 0.022, 0], GOLD, 12),
        rod([(0.1, 0.885, 0.473), (0.1, 0.9, 0.466), (0.1, 0.901, 0.4655)], [0.009, 0.009, 0], ALLOY, 6),
        rod([(0.17, 0.87, 0.51), (0.24, 0.865, 0.53), (0.35, 0.85, 0.5)], 0.007, ALLOY),
        box((0.195, 0.865, 0.465), (0.036, 0.05, 0.05), MATT),
        rod([(0.07, 0.9, 0.56), (0.2, 0.875, 0.6)], 0.007, ALLOY),
    ]
    colours = (0.7, 0.02, 0.02), (0.02, 0.2, 0.8), (0.8, 0.6, 0.02)
    buttons = [
        box((0.195, 0.885 - 0.014 * row, 0.44), (0.016, 0.009, 0.008), Paint(colour, 0.5))
        for row, colour in enumerate(colours)
    ]
    pot = [(-0.165, 0.9, 0.51), (-0.165, 0.93, 0.51), (-0.165, 0.931, 0.51)]
    yoke = [
        (0.52, 0.86, 0.865, 0.1),
        (0.5, 0.85, 0.875, 0.135),
        (0.45, 0.85, 0.875, 0.135),
        (0.41, 0.855, 0.865, 0.04),
    ]
    fittings = [
        join(left).paired(),
        *buttons,
        housing.moved((0, 0.931, 0.548)),
        rod(screen[0], 0.0022, CARBON),
        rod(pot, [0.017, 0.018, 0], Paint((0.3, 0.17, 0.04), 1.0), 12),
        rod([(-0.165, 0.928, 0.51), (-0.165, 0.938, 0.51), (-0.165, 0.939, 0.51)], [0.02, 0.02, 0], MATT, 12),
        loft(yoke, ALLOY, 16, 0.4),
    ]
    return join([bike(fine=True, seen_from_seat=True), join(fittings).having(SKY, 0.8)])


def paint_dash(speed: float, place: int) -> Pixels:
    gear, revs = gear_and_revs(speed)
    image = Image.new("RGBA", DASH_SIZE)
    with Canvas(image, (0, 0, 1, 1), (6, 10, 16)) as face:
        for light in range(REV_LIGHTS):
            share = light / REV_LIGHTS
            lit = (70, 230, 110) if share < 0.6 else (255, 200, 40) if share < 0.85 else (255, 50, 40)
            left = 0.04 + 0.92 * share
            face.box(lit if share < 2 * revs - 1 else (28, 34, 42), left, 0.07, left + 0.033, 0.25)
        face.words((255, 200, 40), str(gear), 0.15, 0.64, 0.62)
        face.words((235, 242, 250), str(round(speed * 3.6)), 0.53, 0.6, 0.44)
        face.words((130, 150, 170), "km/h", 0.53, 0.88, 0.13)
        face.words((110, 200, 255), f"P{place}", 0.87, 0.62, 0.26)
    return np.asarray(image)
