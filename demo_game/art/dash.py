"""The cockpit's pictures: its carbon, its machined yoke, and the dash with its live display."""

import functools

import numpy as np
from PIL import Image

from ..race.riding import gear_and_revs
from .canvas import WHOLE, Canvas, Picture, Pixels, curve, noise, painting
from .palette import WHITE
from .water import wet

ATLAS_SIZE, DISPLAY_SIZE = (1024, 512), (320, 160)
WEAVE = (0.0, 0.0, 0.5, 0.98)
# Painted in metres: from above in x and z, and face on in x and y.
YOKE = Picture((0.5, 0.0, 1.0, 0.4), (0.14, 0.53, -0.14, 0.418))
BEZEL = Picture((0.5, 0.4, 1.0, 0.95), (0.096, 0.053, -0.096, -0.053))
DISPLAY_HALF_SIZE = 0.066, 0.033
TOW = 2  # texels across a bundle of carbon fibres
REV_LIGHTS = 24
GREEN, AMBER, RED, BLUE = (70, 230, 110), (255, 200, 40), (255, 50, 40), (110, 200, 255)
UNLIT, LABEL = (30, 38, 48), (130, 150, 170)


def _screw(canvas: Canvas, x: float, y: float, radius: float) -> None:
    for grey, size, shift in ((14, 1.3, 0), (215, 1, 0.1), (150, 0.9, -0.05), (20, 0.45, 0)):
        canvas.dot((grey, grey, grey + 4), x, y + shift * radius, size * radius)


def _yoke(yoke: Canvas) -> None:
    """Pockets are milled out of it. Each shows its far wall, in shade, and a bright cut edge."""
    pockets = (
        (0.028, 0.497, 0.05, 0.503, 0.066, 0.5, 0.062, 0.484, 0.04, 0.482, 0.028, 0.488, 0.028, 0.497),
        (0.032, 0.47, 0.048, 0.473, 0.064, 0.472, 0.066, 0.461, 0.04, 0.447, 0.03, 0.452, 0.032, 0.47),
    )
    for pocket in pockets:
        outline = np.reshape(curve(*pocket), (-1, 2))
        middle = outline.mean(axis=0)
        for grey, size, shift in ((255, 1.1, 0), (14, 1, 0), (56, 0.8, -0.0022)):
            yoke.shape((grey, grey, grey + 5), *(middle + (outline - middle) * size + (0, shift)).ravel())
    _screw(yoke, 0.074, 0.506, 0.0032)
    yoke.reflect()
    yoke.words(WHITE, "LR-07", 0, 0.5, 0.011)
    yoke.shade(0.86 + 0.045 * noise((96, 8), 3, 0.3))  # the cutter's marks


def _bezel(bezel: Canvas) -> None:
    wide, high = DISPLAY_HALF_SIZE
    bezel.box((84, 88, 96), wide + 0.003, high + 0.003, 0, -high - 0.003)
    bezel.box((4, 4, 6), wide + 0.002, high + 0.0025, 0, -high - 0.002)
    for y, colour in zip((0.02, 0.0, -0.02), (RED, AMBER, BLUE), strict=True):
        bezel.dot((8, 8, 10), 0.08, y, 0.0062)
        bezel.dot(colour, 0.08, y, 0.0046)
    for y in (0.04, -0.04):
        _screw(bezel, 0.077, y, 0.0024)
    for x in np.arange(0.006, 0.06, 0.012):
        bezel.dot((10, 10, 12), x, 0.0425, 0.003)
        bezel.dot((120, 130, 140), x, 0.0428, 0.0019)
    bezel.reflect()
    bezel.words((190, 194, 200), "LENSRAIN", 0, -0.0425, 0.0085)


def paint_cockpit() -> Pixels:
    atlas = Image.new("RGBA", ATLAS_SIZE, "white")
    with painting(atlas, WEAVE, WHITE) as carbon:
        row, column = np.indices((ATLAS_SIZE[1], ATLAS_SIZE[1])) // TOW
        carbon.shade(np.where((row + column) % 4 < 2, 1.0, 0.7))  # a twill: over two, under two
    with painting(atlas, YOKE.region, (150, 152, 158), YOKE.window) as yoke:
        _yoke(yoke)
    with painting(atlas, BEZEL.region, (44, 46, 52), BEZEL.window) as bezel:
        _bezel(bezel)
    wet(atlas, YOKE.region)
    return np.asarray(atlas)


@functools.cache
def _blank_display() -> Image.Image:
    image = Image.new("RGBA", DISPLAY_SIZE)
    with painting(image, WHOLE, (8, 14, 24)) as face:
        face.line(UNLIT, 0.012, 0.03, 0.82, 0.97, 0.82)
        for x in (0.27, 0.75):
            face.line(UNLIT, 0.012, x + 0.02, 0.36, x, 0.77)
        for text, x, colour in (("WET", 0.13, BLUE), ("km/h", 0.51, LABEL), ("TC 6", 0.86, GREEN)):
            face.words(colour, text, x, 0.91, 0.11)
    return image


@functools.lru_cache(maxsize=4)
def paint_display(km_per_hour: int, place: int) -> Pixels:
    gear, revs = gear_and_revs(km_per_hour / 3.6)
    image = _blank_display().copy()
    face = Canvas(image)
    for light in range(REV_LIGHTS):
        share = light / REV_LIGHTS
        lit = GREEN if share < 0.6 else AMBER if share < 0.85 else RED
        x, low = 0.04 + 0.92 * share, 0.17 + 0.12 * share
        face.shape(
            lit if share < 2 * revs - 1 else UNLIT, x + 0.01, 0.06, x + 0.036, 0.06, x + 0.026, low, x, low
        )
    face.words(AMBER, str(gear), 0.14, 0.55, 0.54)
    for index, digit in enumerate(f"{km_per_hour:3}"):  # one at a time, as `lettering` remembers each
        face.words(WHITE, digit, 0.39 + 0.125 * index, 0.58, 0.44)
    face.words(BLUE, f"P{place}", 0.87, 0.59, 0.26)
    return np.asarray(image)
