"""Quality levels change how the water is drawn, and keep the water."""

import numpy as np
import pytest

from .. import scenes
from ..rains import STOCK, profile, run, wet

SCENE = scenes.road()


@pytest.mark.parametrize("name", STOCK)
def test_lower_levels_show_about_as_much_water_and_the_same_picture(rained_on, name):
    rain, changes = wet(name, speed=50), {}
    rain.retune(profile(name, veil=0))
    rain.soak()
    for rain.quality in ("high", "medium", "low"):
        changes[rain.quality] = abs(rained_on(SCENE, rain) - SCENE)
    for level in ("medium", "low"):
        assert 0.7 < changes[level].sum() / changes["high"].sum() < 1.3
        assert np.corrcoef(changes[level].ravel(), changes["high"].ravel())[0, 1] > 0.8


def test_it_survives_cuts_and_rewinds_and_does_not_change_the_rain():
    low, high = wet(), wet()
    snapshot, low.quality = low.snapshot(), "low"
    for rain in (low, high):
        rain.restore(snapshot)
        rain.cut("cockpit")
    assert low.quality == "low" and np.array_equal(run(low, 0.5), run(high, 0.5))


def test_the_scene_size_can_change_between_draws(rained_on):
    rain = wet()
    for rain.scene_size in ((128, 64), (32, 24)):
        rained_on(SCENE, rain)
        assert rain.stages().scene.shape[1::-1] == rain.scene_size
