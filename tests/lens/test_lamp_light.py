"""How much light a lamp puts into the water. A float frame shows that as it is."""

import dataclasses

import numpy as np
import pytest

from .. import glhost, scenes
from ..glhost import GL

SIZE = (256, 256)
BLACK = scenes.plain(0.0, SIZE)
PLAIN = {"variety": 0, "pull": 0, "slant": 0, "crescent": 0, "rim": 0, "opacity": 1, "bokeh": 1}
SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


@pytest.fixture(autouse=True)
def float_frame(still):
    glhost.framebuffer(SIZE, GL.GL_RGBA16F)


def light(rain, lamps, scene=BLACK, **changes):
    """What the rain adds to the scene, apart from the lamps' own pixels, for each channel."""
    before, rain.lamps = rain.profile, lamps
    rain.retune(dataclasses.replace(before, **changes))
    added = (glhost.rained_on(scene, rain) - scene)[scene.max(axis=2) < 0.9].sum(axis=0, dtype=float)
    rain.retune(before)
    return added


def test_a_disc_is_in_proportion_to_the_lamp_and_to_what_the_liquid_lets_through(still):
    rain, lamp = still((0.5, 0.5, 0.1), defocus=0.02, **PLAIN), [(0.45, 0.4, 1, 1, 1)]
    usual, tint = light(rain, lamp), np.array([1, 0.8, 0.5])
    assert usual.min() > 10
    assert light(rain, [(0.45, 0.4, 8, 2, 0.5)]) / usual == pytest.approx((8, 2, 0.5), rel=0.02)
    assert light(rain, lamp * 3) / usual == pytest.approx(3, rel=0.02)
    assert light(rain, lamp, bokeh=4, opacity=0.5) / usual == pytest.approx(2, rel=0.02)
    assert light(rain, lamp, murk=0.75) / usual == pytest.approx(0.25, rel=0.02)
    assert light(rain, lamp, tint=tuple(tint)) / usual == pytest.approx(scenes.linear(tint), rel=0.02)
    assert light(rain, lamp, defocus=0.04) / usual == pytest.approx(1, rel=0.1)


def test_a_glint_is_in_proportion_to_the_lamp_and_fades_alike_beyond_each_edge(still):
    rain = still((0.5, 0.5, 0.45), defocus=0.001, refraction=2, **PLAIN)
    usual = light(rain, [(0.4, 0.4, 1, 1, 1)])
    assert light(rain, [(0.4, 0.4, 4, 2, 1)], bokeh=3) / usual == pytest.approx((12, 6, 3), rel=0.02)
    near, far, further, gone = (
        np.array([light(rain, [(*0.5 + side * (0.5 + beyond), 9, 9, 9)])[0] for side in SIDES])
        for beyond in (0.5, 1, 1.5, 2)
    )
    assert near.min() > 1 and near[::2] == pytest.approx(near[1::2], rel=0.03)
    assert far / near == pytest.approx(4 / 9, rel=0.03) and further / near == pytest.approx(1 / 9, rel=0.03)
    assert not gone.any()


def test_a_given_lamps_light_passes_evenly_from_a_glint_to_a_disc_as_the_blur_grows(still):
    rain, lamp = still((0.5, 0.5, 0.3), **PLAIN), [(0.45, 0.4, 1, 1, 1)]
    sharper, glint, between, disc, softer = (
        light(rain, lamp, defocus=defocus)[0] for defocus in (0.001, 0.002, 0.0025, 0.004, 0.005)
    )
    assert sharper == pytest.approx(glint, rel=0.2) and softer == pytest.approx(disc, rel=0.2)
    assert disc > 10 * glint
    assert (between - glint) / (disc - glint) == pytest.approx(0.25, abs=0.08)


@pytest.mark.parametrize("around", [0.01, 0.5], ids=["night", "day"])
def test_a_lamp_that_is_found_is_shown_once_and_by_day_too(still, around):
    """With bokeh 1 its light only moves, from the picture in the drop to a disc."""
    rain, empty = still((0.5, 0.7, 0.2), defocus=0.012, **PLAIN), scenes.plain(around, SIZE)
    scene = empty.copy()
    scene[120:124, 120:124] = 200
    in_the_picture, in_a_disc = light(rain, (), scene), light(rain, None, scene)
    assert in_a_disc / in_the_picture == pytest.approx(1, abs=0.25)
    assert light(rain, None, scene, bokeh=3) / in_a_disc == pytest.approx(3, rel=0.1)
    scene[120:124, 120:124] = 1
    assert light(rain, None, scene, bokeh=20) == pytest.approx(light(rain, (), scene), abs=0.01)


def test_a_line_or_a_bar_is_no_lamp_whichever_way_it_runs(still):
    rain = still((0.5, 0.5, 0.1), defocus=0.012, **PLAIN)
    glhost.framebuffer(SIZE)
    spot, bar = BLACK.copy(), BLACK.copy()
    spot[88:92, 120:124] = bar[88:92, :124] = 1
    for turns in range(4):
        as_a_spot, as_a_bar = (
            abs(light(rain, None, scene) - light(rain, (), scene)).max()
            for scene in (np.rot90(spot, turns), np.rot90(bar, turns))
        )
        assert as_a_bar < 0.1 * as_a_spot


def test_three_lamps_in_one_corner_of_the_frame_each_have_a_disc_where_a_given_one_would(still):
    def centres(scene):
        added = (glhost.rained_on(scene, rain) - scene) * (scene.max(axis=2, keepdims=True) < 1)
        lit = added > added.max(axis=(0, 1)) / 2
        return np.array([np.mean(lit[..., channel].nonzero(), axis=1) for channel in range(3)])

    rain, scene = still((0.6, 0.3, 0.25), defocus=0.015, **PLAIN), BLACK.copy()
    places = [(136, 24), (180, 40), (152, 104)]
    for channel, (x, y) in enumerate(places):
        scene[y - 2 : y + 2, x - 2 : x + 2, channel] = 100 * (channel + 1)
    found = centres(scene)
    rain.lamps = np.hstack([np.divide(places, SIZE), np.eye(3)])
    assert found == pytest.approx(centres(BLACK), abs=1.5)
