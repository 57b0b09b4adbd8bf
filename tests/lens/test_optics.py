"""Each drop belongs to its place. Unless a test names one, it runs on both renderers."""

import numpy as np
import pytest

from .. import glhost, scenes
from ..rains import STOCK, still, wet

CLEAR = {"opacity": 1, "rim": 0, "crescent": 0}


@pytest.mark.parametrize("name", STOCK)
def test_a_drops_view_is_centred_on_its_own_place(rained_on, name):
    for x, y in [(0.3, 0.7), (0.7, 0.4)]:
        picture = rained_on(scenes.ramps(), still((x, y, 0.08), name=name, variety=0, slant=0, **CLEAR))
        assert picture[round(y * 360), round(x * 640), :2] == pytest.approx((x, y), abs=0.045)


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("name", STOCK)
def test_fine_stripes_average_in_linear_light(rained_on, name, axis):
    stripes = scenes.plain(1.0) * (np.indices((360, 640))[axis] % 2)[..., None]
    picture = rained_on(stripes, still((0.5, 0.5, 0.1), name=name, opacity=1))
    assert picture[scenes.distance(0.5, 0.5) < 0.03].mean() * 255 == pytest.approx(188, abs=4)


@pytest.mark.parametrize("seed", range(3))
def test_a_black_car_does_not_blot_a_pale_pavement(rained_on, seed):
    x, y = scenes.places()
    scene = scenes.plain(0.75)
    scene[(abs(x - 0.5) < 0.16) & (abs(y - 0.42) < 0.14)] = 0.02
    pavement = rained_on(scene, wet("bike_mounted", seed, speed=20))[y > 0.75].mean(axis=1)
    assert np.percentile(pavement, 2) > 0.6 * np.median(pavement)


def test_a_wider_rim_darkens_more_of_a_drop(rained_on):
    def dark_pixels(width):
        rain = still((0.5, 0.5, 0.2), rim=1, rim_width=width, crescent=0, slant=0, opacity=1, variety=0)
        return (rained_on(scenes.plain(0.8), rain)[..., 0] < 0.55).sum()

    # A 60 degree drop reflects totally beyond 1 / (1.333 sin 60) of its radius.
    assert dark_pixels(1) == pytest.approx(np.pi * 72**2 * (1 - 0.866**2), rel=0.25)
    assert dark_pixels(0.3) < 0.5 * dark_pixels(1)


def test_drops_differ_in_contact_angle(rained_on):
    def bends(variety):
        places = [((nth + 0.5) / 8, 0.5, 0.06) for nth in range(8)]
        picture = rained_on(scenes.ramps(), still(*places, variety=variety, slant=0, pull=1, **CLEAR))
        return picture[170, 40::80, 1] - picture[190, 40::80, 1]

    assert np.ptp(bends(1)) > 0.25 * bends(1).mean() > 2 * np.ptp(bends(0))


def test_drops_are_cut_at_the_windscreens_edge(rained_on):
    scene, rain = scenes.road(), still(name="cockpit")
    rain.glass = [(0.25, 0.25), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75)]
    rain.add_drop(0.5, 0.5, 0.5)
    rows, columns = (abs(rained_on(scene, rain) - scene) > 0.6 / 255).any(axis=2).nonzero()
    assert 90 <= rows.min() <= 93 and 266 <= rows.max() <= 269
    assert 160 <= columns.min() <= 163 and 476 <= columns.max() <= 479


@pytest.mark.parametrize("name", ["third_person", "bike_mounted"])
def test_at_night_a_drop_glows_with_a_near_lamp_and_not_with_a_far_one(gl, name):
    scene = scenes.night([(0.12, 0.3, 1.0)])
    added = glhost.rained_on(scene, still((0.18, 0.42, 0.03), (0.85, 0.7, 0.03), name=name)) - scene
    near, far = (added[scenes.distance(x, y) < 0.045].sum() for x, y in [(0.18, 0.42), (0.85, 0.7)])
    assert near > 5 and far < 0.1 * near


@pytest.mark.parametrize("shape", ["pale wall", "icon", "bar"])
def test_a_pale_shape_in_a_dim_scene_is_no_lamp(gl, shape):
    scene = scenes.plain(0.08)
    top, left, height, width, level = {
        "pale wall": (60, 200, 90, 120, 0.85),
        "icon": (100, 300, 24, 24, 1.0),
        "bar": (100, 250, 7, 120, 1.0),
    }[shape]
    scene[top : top + height, left : left + width] = level
    lit, plain = (glhost.rained_on(scene, still((0.5, 0.55, 0.04), defocus=0.015, bokeh=b)) for b in (3, 0))
    assert abs(lit - plain).max() < 0.03


def test_two_lamps_close_together_keep_their_own_colours(gl):
    scene = scenes.night([(0.53, 0.3, (1, 0.05, 0.05)), (0.59, 0.3, (0.05, 1, 0.05))])
    added = glhost.rained_on(scene, still((0.55, 0.55, 0.12), defocus=0.005, variety=0)) - scene
    red, green, _ = added[scenes.distance(0.55, 0.55) < 0.12].T
    assert (red - 2 * green).max() > 0.2 and (green - 2 * red).max() > 0.2
