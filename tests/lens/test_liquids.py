"""Coloured and cloudy liquids, on both renderers."""

import numpy as np
import pytest

from .. import glhost, scenes, surfaces
from ..rains import run, still

GREY = scenes.plain(0.7)
PLAIN = {"opacity": 1, "variety": 0, "slant": 0, "crescent": 0, "rim": 0}
BROWN = (0.8, 0.6, 0.3)


def test_tint_absorbs_by_beers_law_and_more_where_the_liquid_is_thick(rained_on):
    picture = rained_on(GREY, still((0.3, 0.5, 0.06), (0.7, 0.5, 0.014), tint=BROWN, **PLAIN))
    middle, edge, small = (
        np.log(scenes.linear(picture[180, x]) / scenes.linear(0.7)) / np.log(scenes.linear(np.array(BROWN)))
        for x in (192, 210, 448)
    )
    assert middle == pytest.approx(middle[1], rel=0.1)  # One thickness explains all three channels.
    assert middle[1] > 1.3 * edge[1] > 0 and middle[1] > 1.3 * small[1] > 0


def test_full_murk_is_opaque_and_lit_by_the_scene(rained_on):
    def middle(scene):
        return rained_on(scene, still((0.5, 0.5, 0.2), tint=BROWN, murk=1, variety=0))[150:210, 290:350]

    checks = np.where((np.indices((360, 640)) // 20).sum(axis=0)[..., None] % 2, GREY, 0).astype(np.float32)
    assert abs(middle(checks) - middle(0.7 - checks)).max() < 0.02
    assert middle(GREY).mean() > 2 * middle(GREY / 4).mean()
    assert (np.diff(middle(GREY).mean(axis=(0, 1))) < -0.05).all()


def test_a_film_is_tinted_too(rained_on):
    rain = still(tint=BROWN)
    rain.splash(2)
    run(rain, 0.1)
    red, _, blue = rained_on(GREY, rain).mean(axis=(0, 1))
    assert red > blue + 0.1


def test_both_renderers_draw_the_same_mud(gl):
    scene, rain = scenes.road(), still((0.3, 0.4, 0.12), (0.7, 0.7, 0.05), tint=BROWN, murk=0.6)
    on_gl, on_surface = glhost.rained_on(scene, rain), surfaces.rained_on(scene, rain)
    assert abs(on_gl - on_surface).mean() < 0.08 * abs(on_gl - scene).mean()
