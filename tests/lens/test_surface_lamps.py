"""Lamps on a Surface: where they are found, and which of too many get discs."""

import numpy as np
import pytest

from lensrain.render.constants import LAMP_CELLS
from lensrain.render.surface import discs, lamps

from .. import scenes
from ..rains import still
from ..surfaces import rained_on, surface_of

SMALL = (320, 180)
NIGHT = scenes.night([], SMALL)


def discs_of(rain, given):
    rain.lamps = ()
    unlit = rained_on(NIGHT, rain)
    rain.lamps = given
    return rained_on(NIGHT, rain) - unlit


@pytest.mark.parametrize("size", [(320, 180), (1280, 720), (450, 500)])
def test_lamps_of_each_colour_are_found_in_their_places_at_any_size(size):
    places, scene = np.array([(0.03, 0.8), (0.6, 0.04), (0.97, 0.96)]), np.zeros((*size[::-1], 3), np.float32)
    for (x, y), colour in zip(places * size, np.eye(3), strict=True):
        across, down = 0.006 * size[0], 0.011 * size[1]
        scene[round(y - down) : round(y + down), round(x - across) : round(x + across)] = colour
    found = lamps.grouped(lamps.found_in(surface_of(scene)))
    found = found[found[:, 0].argsort()]
    assert found[:, :2] == pytest.approx(places, abs=0.5 / min(LAMP_CELLS))
    assert found[:, 2:].argmax(axis=1).tolist() == [0, 1, 2]
    assert found[:, 2:].max(axis=1) == pytest.approx([1.0] * 3, rel=0.6)


def test_two_colours_side_by_side_are_two_lamps_and_one_colour_is_one():
    def count(other):
        return len(lamps.grouped(np.array([(0.5, 0.5, 1, 0.1, 0.1), (0.505, 0.5, *other)])))

    assert count((0.1, 0.1, 0.9)) == 2 and count((0.5, 0.05, 0.05)) == 1


def test_a_bright_lamp_is_not_lost_among_more_glimmers_than_are_grouped():
    glimmers = [(0.01 * nth, 0.9, 0.001, 0.001, 0.001) for nth in range(lamps.MOST_CELLS + 20)]
    found = lamps.grouped(np.array([*glimmers[:40], (0.7, 0.2, 1, 1, 1), *glimmers[40:]]))
    assert found[found[:, 2].argmax(), :2] == pytest.approx((0.7, 0.2), abs=0.01)


def test_of_too_many_lamps_the_brightest_have_discs():
    rain = still((0.5, 0.5, 0.05), defocus=0.012)
    bright = [(0.3 + 0.03 * nth, 0.4, 0, 0, 4 + nth / 10) for nth in range(lamps.MOST_LAMPS)]
    dim = [(0.3 + 0.03 * nth, 0.6, 3, 0, 0) for nth in range(6)]
    alone = discs_of(rain, bright)
    assert alone.max() > 0.2 and abs(discs_of(rain, dim[:3] + bright + dim[3:]) - alone).max() < 0.01


def test_of_too_many_discs_the_brightest_are_drawn(monkeypatch):
    rain = still((0.5, 0.5, 0.05), defocus=0.012)
    bright, dim = (0.4, 0.5, 0, 8, 0), (0.6, 0.5, 3, 0, 0)
    alone = discs_of(rain, [bright])
    assert abs(discs_of(rain, [bright, dim]) - alone).max() > 0.05
    monkeypatch.setattr(discs, "MOST_DISCS", 1)
    assert abs(discs_of(rain, [bright, dim]) - alone).max() < 0.01


def test_a_bright_disc_keeps_its_lamps_hue_and_drawing_it_does_not_wear_the_lamp_out():
    rain = still((0.5, 0.5, 0.05), defocus=0.012, bokeh=3)
    rain.lamps = given = [(0.4, 0.4, 4000.0, 1000.0, 0.0)]
    picture = rained_on(NIGHT, rain)
    red, green, blue = picture.reshape(-1, 3)[picture[..., 0].argmax()]
    assert red > 0.8 and green == pytest.approx(scenes.stored(0.25) * red, abs=0.05) and blue < 0.05
    assert np.array_equal(rained_on(NIGHT, rain), picture) and np.array_equal(rain.lamps, given)
