"""Past each cap on what is drawn, it is the least visible that give way."""

import numpy as np
import pytest

from lensrain.render import budget

from .. import glhost, scenes, surfaces
from ..rains import ASPECT

BLACK = scenes.plain(0.0)
PLAIN = {"variety": 0, "pull": 0, "slant": 0, "crescent": 0, "rim": 0, "opacity": 1}


@pytest.mark.parametrize(("host", "most"), [(glhost, 24), (surfaces, 12)], ids=["gl", "surface"])
def test_of_too_many_lamps_the_brightest_in_sight_make_discs(still, host, most):
    """The red ones lie too far from the drop to show in it, or to hide the others."""
    rain = still((0.1, 0.5, 0.06), defocus=0.015, **PLAIN | {"refraction": 0.5})
    last_in, first_out, faded = (0.1, 0.45, 0, 2, 0), (0.1, 0.55, 0, 0, 1.9), (2.9, 0.5, 40, 0, 0)
    rain.lamps = [first_out, *[(0.95, 0.5, 3, 0, 0)] * (most - 1), *[faded] * 30, last_in]
    _, green, blue = host.rained_on(BLACK, rain).max(axis=(0, 1))
    assert green > 0.2 and blue < 0.02


def test_a_drop_shows_its_eight_brightest_discs(still):
    rain = still((0.5, 0.5, 0.3), defocus=0.01, **PLAIN)
    ways = np.exp(2j * np.pi * np.arange(12) / 12)
    brightness = 0.01 * 1.2 ** np.array([3, 9, 0, 6, 11, 4, 1, 8, 5, 10, 2, 7])
    rain.lamps = [
        (0.5 + 0.2 * way.real / ASPECT, 0.5 + 0.2 * way.imag, light, light, light)
        for way, light in zip(ways, brightness, strict=True)
    ]
    x, y = (along[glhost.rained_on(BLACK, rain)[..., 0] > 0.05] - 0.5 for along in scenes.places())
    lamps_opposite = np.rint(np.angle(-x * ASPECT - 1j * y) * 6 / np.pi) % 12
    assert set(lamps_opposite) == set(brightness.argsort()[-8:])


def test_in_a_crowd_the_600_largest_drops_have_discs_as_others_come(still):
    def discs():
        picture = glhost.rained_on(BLACK, rain)
        return [bool(picture[scenes.distance(x, 0.3) < 0.03].max() > 0.05) for x in (0.4, 0.5, 0.6)]

    rain = still((0.4, 0.3, 0.012), **PLAIN)
    rain.lamps = [(0.5, 0.3, 4, 4, 4)]
    assert discs() == [True, False, False]
    for drop in [(0.5, 0.8, 0.015)] * 599 + [(0.5, 0.3, 0.013)]:
        rain.add_drop(*drop)
    assert discs() == [False, True, False]
    rain.add_drop(0.6, 0.3, 0.014)
    assert discs() == [False, False, True]


@pytest.mark.parametrize(("defocus", "frames"), [(0.0005, 3.5), (0.01, 12)], ids=["sharp", "blurred"])
def test_sprites_cover_only_so_many_frames_and_the_smallest_go_first(still, defocus, frames):
    """Blurred water is drawn at a lower resolution, so there may be more of it."""
    square = (2.3 * (0.25 + defocus)) ** 2 / ASPECT
    rain, scene = still((0.9, 0.5, 0.05), defocus=defocus, **PLAIN), scenes.ramps()
    shown = []
    for more in (0.85, 0.3):
        for _ in range(round(more * frames / square)):
            rain.add_drop(0.3, 0.5, 0.25)
        change = abs(glhost.rained_on(scene, rain) - scene)
        shown.append((change[:, :400].max() > 0.1, change[:, 500:].max() > 0.1))
    assert shown == [(True, True), (True, False)]


def test_a_faint_sprite_gives_way_to_a_smaller_opaque_one_and_none_covers_more_than_the_frame():
    area, opacity = np.array([0.9, 0.5, 40, 0.4]), np.array([0.1, 1, 1, 1])
    assert budget.most_visible(area, opacity, 2).tolist() == [False, True, True, True]
