"""Surfaces and sources of other shapes, sizes and formats."""

import warnings

import numpy as np
import pygame
import pytest

from lensrain.render.surface import tiles

from .. import scenes
from ..rains import still
from ..surfaces import picture_of, rained_on, surface_of

SMALL = (160, 90)
SCENE = scenes.road(SMALL)
CLEAR = {"glass": (), "variety": 0, "opacity": 1}


@pytest.mark.parametrize(
    ("depth", "masks", "allowed"),
    [
        (24, (0xFF, 0xFF00, 0xFF0000, 0), 0.012),
        (16, (0x1F, 0x7E0, 0xF800, 0), 0.025),
        (16, (0xF00, 0xF0, 0xF, 0xF000), 0.04),
        (8, None, 0.14),  # Half of the palette's step, and a step of the table that looks it up.
    ],
)
def test_a_shallow_surface_gets_the_nearest_colours_inside_its_clip(depth, masks, allowed):
    rain, surface = still((0.5, 0.5, 0.4)), surface_of(SCENE, 8)
    if masks:
        surface = pygame.Surface(SMALL, pygame.SRCALPHA * bool(masks[3]), depth, masks)
        surface.fill("black")
        surface.blit(surface_of(SCENE), (0, 0))
    expected, inside = picture_of(surface), np.s_[20:60, 70:100]
    expected[inside] = rained_on(expected, rain)[inside]
    surface.set_clip((70, 20, 30, 40))
    rain.draw(surface)
    assert abs(picture_of(surface) - expected).max() < allowed
    assert pygame.surfarray.array_alpha(surface).min() == 255


def test_one_faint_pixel_of_a_surface_keeps_its_alpha():
    surface = surface_of(SCENE, flags=pygame.SRCALPHA)
    surface.set_at((80, 45), (9, 9, 9, 30))
    still((0.5, 0.5, 0.2)).draw(surface)
    assert surface.get_at((80, 45)).a == 30


@pytest.mark.parametrize("kind", ["24 bits", "keyed and faded", "subsurface"])
def test_a_source_of_any_kind_is_seen_by_its_colours_and_left_as_it_was(kind):
    scene, rain = scenes.night([(0.4, 0.3, 1.0)], SMALL), still((0.5, 0.5, 0.1))
    scene[50:] = SCENE[50:]
    rain.splash(0.5)
    source = surface_of(scene, 32 if kind == "subsurface" else 24)
    if kind == "keyed and faded":
        source.set_colorkey("white")
        source.set_alpha(60)
    elif kind == "subsurface":
        whole = pygame.Surface((201, 120), 0, 32)
        source = whole.subsurface(whole.blit(source, (13, 7)))
    before = source.get_alpha(), source.get_colorkey(), picture_of(source).tobytes()
    target = surface_of(scene)
    rain.draw(target, source=source)
    assert np.array_equal(picture_of(target), rained_on(scene, rain))
    assert (source.get_alpha(), source.get_colorkey(), picture_of(source).tobytes()) == before


def test_drops_and_a_film_show_the_source_and_not_what_they_are_drawn_on():
    rain, target = still((0.5, 0.5, 0.2), crescent=0), surface_of(scenes.plain((0.6, 0, 0), SMALL), 24)
    rain.splash(1)
    rain.update(0.05)
    rain.draw(target, source=surface_of(scenes.plain((0, 0.6, 0), (50, 70))))
    red, green, _ = picture_of(target).transpose(2, 0, 1)
    assert (green > 0.3).mean() > 0.3 and (red + green).max() < 0.75 and red[green > 0.5].max() < 0.2


def test_only_an_empty_or_transparent_source_is_complained_of():
    rain, layer = still((0.5, 0.5, 0.2)), pygame.Surface(SMALL, pygame.SRCALPHA)
    for size in ((0, 9), (9, 0)):
        with pytest.raises(ValueError, match="source"):
            rain.draw(layer, source=pygame.Surface(size))
    with pytest.warns(UserWarning, match="source is transparent") as caught:
        rain.draw(surface_of(SCENE), source=layer)
    assert caught[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        still().draw(layer)
        layer.fill((0, 0, 0, 40), (0, 60, 160, 30))
        rain.draw(layer)


@pytest.mark.parametrize("size", [(181, 323), (403, 201), (362, 722), (500, 1250)])
@pytest.mark.parametrize(("defocus", "quality"), [(0.001, "high"), (0.012, "high"), (0.012, "low")])
def test_a_drop_keeps_its_place_and_size_in_a_frame_of_any_shape(size, defocus, quality):
    rain = still(defocus=defocus, **CLEAR)
    layer, source = pygame.Surface(size, pygame.SRCALPHA), pygame.Surface((8, 8), 0, 32)
    rain.quality = quality
    rain.draw(layer, source=source)
    rain.add_drop(0.6, 0.3, 0.1)
    rain.draw(layer, source=source)
    alpha = pygame.surfarray.array_alpha(layer) / 255
    for cover, side, place in zip((alpha.sum(axis=1), alpha.sum(axis=0)), size, (0.6, 0.3), strict=True):
        assert cover @ (np.arange(side) + 0.5) / cover.sum() == pytest.approx(place * side, abs=1.2)
    assert np.sqrt(alpha.sum() / np.pi) / size[1] == pytest.approx(0.1, rel=0.06)


@pytest.mark.parametrize("size", [(323, 181), (250, 601)])
@pytest.mark.parametrize("radius", [0.04, 0.25], ids=["few pixels", "many"])
def test_water_reaches_each_edge_of_the_frame_and_does_not_come_out_at_the_other(size, radius):
    source, places = pygame.Surface((8, 8), 0, 32), [(0, 0.3), (1, 0.7), (0.3, 0), (0.7, 1)]
    for x, y in places:
        rain, layer = still(defocus=0.008, **CLEAR), pygame.Surface(size, pygame.SRCALPHA)
        rain.draw(layer, source=source)
        rain.add_drop(x, y, radius)
        rain.draw(layer, source=source)
        alpha, distance = pygame.surfarray.array_alpha(layer).T, scenes.distance(x, y, size)
        assert alpha[distance < 0.4 * radius].min() > 240
        assert not alpha[distance > 1.1 * radius + 0.025].any()


def test_one_cameras_tiles_do_not_stand_in_for_anothers(monkeypatch):
    rains = [still((0.5, 0.5, 0.3), evenness=evenness, defocus=0.01) for evenness in (0, 1)]
    pictures = []
    for order in (1, -1):
        monkeypatch.setattr(tiles, "store", tiles.TileStore())
        pictures.append([rained_on(SCENE, rain) for rain in rains[::order]][::order])
    assert np.array_equal(*pictures) and not np.array_equal(*pictures[0])
