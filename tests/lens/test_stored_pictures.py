"""Single frames against stored pictures."""

import numpy as np
import pytest

from lensrain import GlassRain, Pane

from .. import scenes
from ..glass import panes
from ..rains import STOCK, run, wet


@pytest.mark.parametrize("name", STOCK)
def test_a_camera_looks_as_stored(rained_on, name, assert_as_stored):
    assert_as_stored(rained_on(scenes.road(), wet(name, speed=60, fov_deg=25)))


@pytest.mark.parametrize("event", ["wipe", "splash"])
def test_a_wipe_and_a_film_look_as_stored(rained_on, event, assert_as_stored):
    rain = wet("cockpit", speed=10)
    getattr(rain, event)()
    run(rain, 0.3)
    assert_as_stored(rained_on(scenes.road(), rain))


@pytest.mark.parametrize("name", ["third_person", "cockpit"], ids=["night-discs", "night-glints"])
def test_a_night_looks_as_stored(rained_on, name, assert_as_stored):
    lamps = [(0.3, 0.35, (1, 0.7, 0.3)), (0.6, 0.4, 1.0), (0.55, 0.7, (1, 0.1, 0.1))]
    scene = np.maximum(scenes.night(lamps), 0.2 * scenes.road())
    assert_as_stored(rained_on(scene, wet(name, speed=10)))


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("eye", [(0, 0, 0), (0.5, 0.6, -2)], ids=["pane-inside", "pane-outside"])
def test_a_pane_looks_as_stored(eye, assert_as_stored):
    glass = GlassRain([Pane(panes.RAKED)], seed=1)
    glass.soak()
    assert_as_stored(panes.rained_on(scenes.road(), glass, panes.look((0, 0, -0.7), eye)))
