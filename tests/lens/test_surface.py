"""Games with no GL."""

import numpy as np
import pygame
import pytest

from .. import scenes
from ..glhost import SIZE
from ..rains import still, wet
from ..surfaces import picture_of, rained_on, surface_of


@pytest.mark.parametrize("depth", [8, 15, 16, 24, 32])
def test_any_depth_shows_the_scene_flipped_and_leaves_the_rest_alone(depth):
    surface = surface_of(scenes.ramps(), depth)
    before = pygame.surfarray.array2d(surface).T
    still((0.5, 0.5, 0.2), opacity=1).draw(surface)
    picture, outside = picture_of(surface), scenes.distance(0.5, 0.5) > 0.22
    assert np.array_equal(pygame.surfarray.array2d(surface).T[outside], before[outside])
    assert picture[180, 270, 0] > picture[180, 370, 0] + 0.05
    assert picture[130, 320, 1] > picture[230, 320, 1] + 0.1
    assert picture[180, 320, 2] > 0.9


def test_a_surfaces_alpha_and_clip_are_kept():
    surface = surface_of(scenes.road(), flags=pygame.SRCALPHA)
    pygame.surfarray.pixels_alpha(surface)[:] = 90
    surface.set_clip((0, 0, 320, 360))
    before = picture_of(surface)
    still((0.5, 0.5, 0.2)).draw(surface)
    change = abs(picture_of(surface) - before)
    assert (pygame.surfarray.array_alpha(surface) == 90).all()
    assert change[:, :320].max() > 0.3 and change[:, 320:].max() == 0


def test_a_subsurface_is_a_frame_of_its_own():
    whole, alone = surface_of(scenes.road()), surface_of(scenes.road()[:, 320:])
    rain = still((0.0, 0.5, 0.2))
    rain.draw(whole.subsurface((320, 0, 320, 360)))
    rain.draw(alone)
    assert np.array_equal(picture_of(whole)[:, 320:], picture_of(alone))
    assert (
        abs(picture_of(whole) - scenes.road())[:, :320].max()
        < 1e-6
        < abs(picture_of(whole) - scenes.road()).max()
    )


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (3, 500), (500, 2)])
def test_an_odd_size_does_no_harm(size):
    surface, rain = pygame.Surface(size, 0, 32), wet("cockpit")
    surface.fill((90, 90, 90))
    rain.draw(surface)
    assert pygame.surfarray.array3d(surface).max(initial=0) <= 90 * 1.3  # The crescent adds light.
    whole = surface_of(scenes.road(SIZE))
    rain.draw(whole)
    assert abs(picture_of(whole) - scenes.road()).max() > 0.2


@pytest.mark.parametrize("scale", [1, 0.5])
def test_a_layer_over_the_scene_is_the_scene_rained_on(scale):
    scene, rain = scenes.road(), wet("bike_mounted")
    rain.splash(0.3)
    screen, layer = surface_of(scene), pygame.Surface((640, 360), pygame.SRCALPHA)
    source = pygame.transform.smoothscale(screen, (round(640 * scale), round(360 * scale)))
    untouched = picture_of(source)
    rain.draw(layer, source=source)
    screen.blit(layer, (0, 0))
    direct, alpha = rained_on(scene, rain), pygame.surfarray.array_alpha(layer)
    assert abs(picture_of(screen) - direct).mean() < 0.1 * abs(direct - scene).mean()
    assert (alpha.min(), alpha.max()) == (0, 255) and np.array_equal(picture_of(source), untouched)


def test_a_layer_with_nothing_to_refract_says_so():
    with pytest.warns(UserWarning, match="source=scene"):
        wet().draw(pygame.Surface((64, 36), pygame.SRCALPHA))
