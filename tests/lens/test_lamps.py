"""Lamps that the game gives, and how lamps that are found fade. These run on both renderers."""

import numpy as np
import pytest

from lensrain import LensRain

from .. import scenes
from ..rains import still

NIGHT = scenes.night([])
DROP = (0.5, 0.5, 0.05)
SHARP_AND_BLURRED = pytest.mark.parametrize("name", ["cockpit", "third_person"])


def added_by(rained_on, lamps, name, scene=NIGHT):
    rain = still(DROP, name=name, variety=0)
    rain.lamps = ()
    unlit = rained_on(scene, rain)
    rain.lamps = lamps
    return rained_on(scene, rain) - unlit


@SHARP_AND_BLURRED
@pytest.mark.parametrize("place", [(0.3, 0.3), (0.7, 0.6), (0.5, -0.05)], ids=["left", "right", "off screen"])
def test_a_given_lamp_shows_in_its_colour_on_the_far_side_of_a_drop(rained_on, name, place):
    added = added_by(rained_on, [(*place, 4, 1, 0)], name)
    red, green, blue = added.sum(axis=(0, 1))
    assert added.max() > 0.05 and red > 1.4 * green and blue < 0.05 * red
    x, y = ((added[..., 0] * (along - 0.5)).sum() for along in scenes.places())
    to_lamp = complex((place[0] - 0.5) * 16 / 9, place[1] - 0.5)
    assert abs(np.angle(complex(x * 16 / 9, y) / -to_lamp, deg=True)) < 20


@SHARP_AND_BLURRED
def test_a_lamp_fades_by_degrees_as_it_leaves_the_frame(rained_on, name):
    light = [added_by(rained_on, [(0.5, y, 4, 4, 4)], name).sum() for y in (0.1, -0.1, -0.4, -1, -3)]
    assert light[0] > light[1] >= light[2] >= light[3] >= light[4] == 0


def test_a_glint_is_as_bright_and_in_the_mirrored_place_for_a_mirrored_lamp(rained_on):
    left, right = (added_by(rained_on, [(x, 0.4, 0.5, 0.5, 0.5)], "cockpit") for x in (0.31, 0.69))
    assert left.sum() > 1 and abs(left - right[:, ::-1]).sum() < 0.25 * left.sum()


def test_a_lamp_well_outside_the_frame_still_glints(rained_on):
    assert added_by(rained_on, [(0.5, -0.6, 40, 40, 40)], "cockpit").max() > 0.1


@SHARP_AND_BLURRED
def test_once_lamps_are_given_none_is_guessed(rained_on, name):
    scene = scenes.night([(0.4, 0.3, 1.0)])
    assert added_by(rained_on, None, name, scene).max() > 0.05
    assert abs(added_by(rained_on, [(0.8, 0.3, 0, 0, 0)], name, scene)).max() == 0


def test_a_guessed_lamp_dims_by_degrees_behind_tinted_glass(rained_on):
    scenes_behind = (scenes.night([(0.4, 0.3, through)]) for through in (1, 0.9, 0.8, 0.7, 0.6))
    light = np.array([added_by(rained_on, None, "cockpit", scene).sum() for scene in scenes_behind])
    assert light[2] > 0.15 * light[0] and light[4] < 0.05 * light[0]
    assert (np.diff(light) <= 0).all() and abs(np.diff(light)).max() < 0.6 * light[0]


@SHARP_AND_BLURRED
def test_the_most_and_the_brightest_lamps_stay_within_the_drop(rained_on, name):
    added = added_by(rained_on, [(0.45, 0.35, 1e6, 1e6, 1e6)] * 1024, name)
    assert added.max() > 0.5 and added.min() >= 0
    assert not added[scenes.distance(0.5, 0.5) > 0.08].any()


@pytest.mark.parametrize(
    "lamps",
    [
        [(0.5, 0.5, -1, 1, 1)],
        [(np.nan, 0.5, 1, 1, 1)],
        [(0.5, 0.5, np.inf, 1, 1)],
        [(0.5, 0.5, 0, 1, 1, 1)],
        (0.5, 0.5, 1, 1, 1),
        [(0.5, 0.5, 1, 1, 1), (0.5, 0.5)],
        [(0.5, 0.5, 1, 1, 1)] * 1025,
        "",
        4,
    ],
)
def test_bad_lamps_are_refused_by_name_and_change_nothing(lamps):
    given = np.array([(0.2, -0.1, 4, 3, 2)])
    rain = LensRain(lamps=given)
    given[0, 0] = 9
    with pytest.raises((TypeError, ValueError), match=r"^lamps must"):
        rain.lamps = lamps
    assert rain.lamps.tolist() == [[0.2, -0.1, 4, 3, 2]]
