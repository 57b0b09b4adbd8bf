"""Masks for the tests, and Snell's law worked out apart from the pipeline."""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

SAMPLE = Path(__file__).parents[1] / "samples" / "atlas-v1.png"


def encoded(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def painted(ellipses, size=(200, 200), holes=()):
    """White ellipses (left, top, right, bottom) on black, with smooth edges."""
    fine = Image.new("L", (size[0] * 4, size[1] * 4))
    for boxes, tone in ((ellipses, 255), (holes, 0)):
        for left, top, right, bottom in boxes:
            ImageDraw.Draw(fine).ellipse((left * 4, top * 4, right * 4 - 1, bottom * 4 - 1), tone)
    return fine.reduce(4)


def disc(side=200):
    return painted([(10, 10, side - 10, side - 10)], (side, side))


def pear():
    """No mirror or turn maps it onto itself."""
    return painted([(30, 70, 160, 180), (85, 20, 150, 130)])


def turn_deg(cell):
    return np.degrees(np.arcsin(np.minimum(np.linalg.norm(rays(cell), axis=-1), 1)))


def rays(cell):
    return cell[..., :2] / 127.5 - 1


def snell_deg(rho, contact_angle_deg):
    slope = np.arcsin(rho * np.sin(np.radians(contact_angle_deg)))
    return np.degrees(np.arcsin(1.333 * np.sin(slope)) - slope)


def from_centre(alpha):
    """Each pixel's (x, y) from the centre of the round shape in `alpha`, in its radii."""
    y, x = np.indices(alpha.shape)
    centre = [np.average(axis, weights=alpha) for axis in (x, y)]
    return np.dstack([x - centre[0], y - centre[1]]) / np.sqrt(alpha.sum() / 255 / np.pi)


def assert_same_texture(cell, expected):
    """The outline within a third of a pixel on average, and the rays within a degree."""
    alpha, wanted = cell[..., 3] / 255, expected[..., 3] / 255
    outline = np.hypot(*np.gradient(wanted)).sum()
    assert np.abs(alpha - wanted).sum() / outline < 0.33
    assert np.degrees(np.linalg.norm(rays(cell) - rays(expected), axis=-1))[wanted > 0.5].mean() < 1
