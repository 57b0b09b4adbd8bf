"""Quality levels change how the water is drawn, and keep the water."""

import dataclasses

import numpy as np
import pytest

from .. import scenes
from ..rains import STOCK, profile, run, still, wet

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


def at_each_level(rained_on, scene, rain):
    """What the rain changes at high, medium and low."""
    changes = []
    for rain.quality in ("high", "medium", "low"):
        changes.append(np.round(abs(rained_on(scene, rain) - scene) * 255).sum())
    return changes


def test_medium_leaves_out_the_finest_specks_and_low_leaves_out_more(rained_on):
    def speck(share):
        radius = share * profile("third_person").speck_radius
        return at_each_level(rained_on, scenes.plain(0.4), still((0.5, 0.5, radius), defocus=0.002))

    assert [change > 0 for change in speck(0.3)] == [True, False, False]
    assert [change > 0 for change in speck(0.5)] == [True, True, False]
    assert min(speck(0.9)) > 0


def test_low_draws_no_lamps_and_no_mist(rained_on):
    rain = still((0.5, 0.5, 0.05))
    rain.sky, rain.lamps = (0, 0, 0), [(0.45, 0.4, 4, 4, 4)]
    high, medium, low = at_each_level(rained_on, scenes.plain(0.0), rain)
    assert min(high, medium) > 5 and low == 0

    misty = still(mist=0.5, spray_rate=0, speck_rate=0)
    run(misty, 3, spray=1)
    high, medium, low = at_each_level(rained_on, scenes.plain(0.4), misty)
    assert min(high, medium) > 1000 and low == 0


def test_only_high_draws_the_slant_and_a_profile_with_no_specks_keeps_its_smallest_drops(rained_on):
    rain = still((0.1, 0.2, 0.12), (0.5, 0.5, 0.002), speck_rate=0, defocus=0.001)
    grey, slanted = scenes.plain(0.6), []
    for rain.quality in ("high", "medium", "low"):
        pictures = []
        for slant in (0, 1):
            rain.retune(dataclasses.replace(rain.profile, slant=slant))
            pictures.append(rained_on(grey, rain))
        slanted.append(not np.array_equal(*pictures))
        assert abs(pictures[0] - grey)[170:190, 310:330].max() > 0.01
    assert slanted == [True, False, False]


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
