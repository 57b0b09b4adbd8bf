"""Pane.from_mesh on either side of each limit that the manual gives."""

import numpy as np
import pytest

from lensrain import Pane

from .cars import area, quad, soup


def plate(left, width, height, z=-1.0):
    return quad((left, 0, z), (left + width, 0, z), (left + width, height, z), (left, height, z))


def wing(degrees):
    """It goes on from the right edge of FRONT, bent back."""
    x, z = 0.6 + 0.4 * np.cos(np.radians(degrees)), -1 + 0.4 * np.sin(np.radians(degrees))
    return quad((0.6, 0, -1), (x, 0, z), (x, 0.5, z), (0.6, 0.5, -1))


FRONT = plate(-0.6, 1.2, 0.5)
BESIDE_THE_FRONT = {
    "a bend of 35 degrees": (wing(35), [0.8]),
    "a bend of 45 degrees": (wing(45), [0.6, 0.2]),
    "a gap of 4 mm": (plate(0.604, 0.4, 0.5), [0.8]),
    "a gap of 9 mm": (plate(0.609, 0.4, 0.5), [0.6, 0.2]),
    "a gap of 4 mm above": (plate(-0.6, 1.2, 0.2) + np.array([0, 0.504, 0]), [0.84]),
    "a larger layer 8 cm inside": (plate(-0.62, 1.24, 0.5, z=-0.92), [0.6]),
    "a layer 8 cm outside": (plate(-0.58, 1.16, 0.5, z=-1.08), [0.58]),
    "a sticker on the same plane": (plate(-0.1, 0.3, 0.2), [0.6]),
    "a layer that mostly sticks out": (plate(0.55, 0.5, 0.5, z=-1.005), [0.6, 0.25]),
    "a long strip of 7 cm": (plate(0.8, 0.07, 1.4), [0.6]),
    "a long strip of 10 cm": (plate(0.8, 0.1, 1.4), [0.6, 0.14]),
    "a short strip of 7 cm": (plate(0.8, 0.07, 0.2), [0.6, 0.014]),
    "a scrap of 4 cm": (plate(0.8, 0.04, 0.04), [0.6]),
    "a scrap of 6 cm": (plate(0.8, 0.06, 0.06), [0.6, 0.0036]),
}


@pytest.mark.parametrize("case", BESIDE_THE_FRONT)
def test_glass_is_joined_parted_or_left_out_as_the_manual_says(case):
    """The mesh is in millimetres."""
    (other, expected), metre = BESIDE_THE_FRONT[case], 1000
    panes = Pane.from_mesh(*soup(metre * FRONT, metre * other), inside=(0, 0.2 * metre, 0), metre=metre)
    assert [area(pane._corners / metre) for pane in panes] == pytest.approx(expected)


@pytest.mark.parametrize("inside", [(0, 0.2, -0.98), (0.65, 0.2, -0.995), (0, 0.55, -0.995)])
def test_inside_may_be_close_to_the_glass_or_to_its_plane(inside):
    assert len(Pane.from_mesh(*soup(FRONT), inside=inside)) == 1


def test_a_large_side_window_that_tapers_forward_is_not_the_windscreen():
    side = quad((0.7, 0, -1), (1.7, 0, 2), (1.7, 1, 2), (0.7, 1, -1))
    panes = Pane.from_mesh(*soup(FRONT, side), inside=(0, 0.2, 0))
    assert [area(pane._corners) for pane in panes] == pytest.approx([0.6, area(side)])
