"""The sky and the lamps in the water on a pane."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import GlassRain, Pane

from .. import scenes
from .panes import UPRIGHT, dry, look, rained_on

pytestmark = pytest.mark.usefixtures("gl")
OUTSIDE = look((0, 0, -1), (0, 0, -3))
MIDDLE = (0, 0, -1), 0.1


def test_from_outside_a_drop_shows_what_is_just_behind_it_and_reflects_the_sky_on_top():
    scene = scenes.plain((0.75, 0.1, 0.1))
    scene[scenes.distance(0.5, 0.5) < 0.16] = 0.15
    glass = dry(UPRIGHT, MIDDLE, variety=0, options={"sky": (0.3, 0.6, 1)})
    picture = rained_on(scene, glass, OUTSIDE)
    red, green, blue = picture[scenes.distance(0.5, 0.5) < 0.085].T
    assert (red <= green + 0.01).all()
    assert picture[166:172, 320, 2].max() > 0.35 > picture[180:196, 320, 2].max() > 0.16
    assert blue.max() > green.max()


def test_a_lamp_in_the_world_glints_opposite_its_direction_and_not_from_behind():
    def added(lamp, view):
        glass = dry(UPRIGHT, MIDDLE, variety=0, options={"lamps": ()})
        unlit = rained_on(scenes.night([]), glass, view)
        glass.lamps = [(*lamp, 0, 4, 0)]
        return (rained_on(scenes.night([]), glass, view) - unlit)[..., 1]

    light = added((-3, 2, -10), look())
    x, y = ((light * (along - 0.5)).sum() for along in scenes.places())
    assert np.angle(complex(x * 16 / 9, y), deg=True) == pytest.approx(np.degrees(np.arctan2(2, 3)), abs=12)
    assert 0 < added((-30, 20, -100), look()).sum() < 0.6 * light.sum()
    assert not added((-3, 2, 10), look()).any()


def test_the_sky_follows_the_roll_of_the_view():
    def lowest_side(view):
        glass = dry(UPRIGHT, MIDDLE, variety=0)
        added = (rained_on(scenes.plain(0.4), glass, view) - 0.4).mean(axis=2).clip(0)
        return (added * (scenes.places()[1] - 0.5)).sum() / added.sum()

    assert lowest_side(look()) > 0.02
    assert lowest_side(glm.rotate(np.pi, glm.vec3(0, 0, 1)) * look()) < -0.02


def test_lamps_need_a_place_in_the_world():
    with pytest.raises(ValueError, match=r"lamps must be a list of \(x, y, z, red, green, blue\)"):
        GlassRain([Pane(UPRIGHT)], lamps=[(0.5, 0.5, 1, 1, 1)])
