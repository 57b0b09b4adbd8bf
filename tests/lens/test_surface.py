"""Games with no GL."""

import tracemalloc

import numpy as np
import pygame
import pytest

from lensrain.render.surface import lamps, lattice, overlay, raster, tiles

from .. import glhost, scenes
from ..glhost import SIZE
from ..rains import STOCK, run, still, wet
from ..surfaces import picture_of, rained_on, surface_of

WIDE = (1280, 720)


@pytest.mark.parametrize("depth", [8, 15, 16, 24, 32])
def test_any_depth_shows_the_scene_flipped_and_leaves_the_rest_alone(depth):
    surface = surface_of(scenes.ramps(), depth)
    before = pygame.surfarray.array2d(surface).T
    still((0.5, 0.5, 0.2), opacity=1, defocus=0.004, refraction=1, crescent=0).draw(surface)
    picture, outside = picture_of(surface), scenes.distance(0.5, 0.5) > 0.22
    assert np.array_equal(pygame.surfarray.array2d(surface).T[outside], before[outside])
    assert picture[180, 270, 0] > picture[180, 370, 0] + 0.05
    assert picture[130, 320, 1] > picture[230, 320, 1] + 0.1
    assert picture[180, 320, 2] > 0.9


@pytest.mark.parametrize("drop", [(0.5, 0.5, 0.1), (0.5, 0.5, 0.45)], ids=["few pixels", "many"])
@pytest.mark.parametrize(
    ("masks", "alpha", "key"),
    [
        ((0xFF, 0xFF00, 0xFF0000, 0), None, None),
        ((0xFF, 0xFF00, 0xFF0000, 0xFF000000), 255, None),
        ((0xFF000000, 0xFF0000, 0xFF00, 0xFF), 255, None),
        ((0xFF0000, 0xFF00, 0xFF, 0xFF000000), 255, None),
        ((0xFF0000, 0xFF00, 0xFF, 0xFF000000), None, None),
        ((0xFF0000, 0xFF00, 0xFF, 0), 100, (51, 51, 56)),
        ((0xFF, 0xFF00, 0xFF0000, 0), 100, (51, 51, 56)),
    ],
)
def test_the_order_of_channels_and_the_settings_for_blitting_change_nothing(masks, alpha, key, drop):
    scene, rain = scenes.road(), still(drop)
    surface = pygame.Surface(SIZE, pygame.SRCALPHA * bool(masks[3]), 32, masks)
    surface.blit(surface_of(scene), (0, 0))
    surface.set_alpha(alpha)
    surface.set_colorkey(key)
    settings = surface.get_alpha(), surface.get_colorkey()
    rain.draw(surface)
    assert abs(picture_of(surface) - rained_on(scene, rain)).max() < 2.1 / 255
    assert (surface.get_alpha(), surface.get_colorkey()) == settings and not surface.get_locked()
    assert not masks[3] or pygame.surfarray.pixels_alpha(surface).min() == 255


def test_a_surfaces_alpha_and_clip_are_kept():
    surface = surface_of(scenes.road(), flags=pygame.SRCALPHA)
    pygame.surfarray.pixels_alpha(surface)[:] = 90
    surface.set_clip((0, 0, 320, 360))
    before = picture_of(surface)
    still((0.5, 0.5, 0.2)).draw(surface)
    change = abs(picture_of(surface) - before)
    assert (pygame.surfarray.array_alpha(surface) == 90).all()
    assert change[:, :320].max() > 0.3 and change[:, 320:].max() == 0


@pytest.mark.parametrize("radius", [0.05, 0.45])
def test_a_clip_on_an_ordinary_surface_cuts_the_same_water_off(radius):
    scene, rain = scenes.road(), still((0.5, 0.5, radius))
    surface = surface_of(scene)
    expected = picture_of(surface)
    expected[170:, 310:] = rained_on(scene, rain)[170:, 310:]
    surface.set_clip((310, 170, 640, 360))
    rain.draw(surface)
    assert abs(picture_of(surface) - expected).max() < 3 / 255


@pytest.mark.parametrize("reach", [0.09, 0.095, 0.1, 0.105])
def test_blurred_water_stays_inside_an_outline(reach):
    scene, rain = scenes.road(), still(name="cockpit", defocus=0.02)
    rain.glass = 0.5 + reach * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    rain.add_drop(0.5, 0.5, 0.5)
    x, y = scenes.places()
    is_wet = abs(rained_on(scene, rain) - scene).max(axis=2) > 2 / 255
    assert is_wet.any() and not is_wet[np.maximum(abs(x - 0.5), abs(y - 0.5)) > reach + 0.002].any()


@pytest.mark.parametrize("left", [320, 321])
def test_a_subsurface_is_a_frame_of_its_own(left):
    scene, inside = scenes.road(), np.s_[:, left : left + 302]
    whole, rain = surface_of(scene), still((0.0, 0.5, 0.1), (1.0, 1.0, 0.1))
    rain.draw(whole.subsurface((left, 0, 302, 360)))
    scene[inside] = rained_on(scene[inside], rain)
    assert abs(picture_of(whole) - scene).max() < 1e-6 < abs(scene - scenes.road()).max()


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (2, 2), (3, 500), (500, 2)])
def test_an_odd_size_does_no_harm(size):
    surface, rain = pygame.Surface(size, 0, 32), wet("cockpit")
    surface.fill((90, 90, 90))
    rain.sky = (0, 0, 0)
    rain.splash(0.3)
    rain.draw(surface)
    assert pygame.surfarray.array3d(surface).max(initial=0) <= 90 * 1.1
    whole = surface_of(scenes.road(SIZE))
    rain.draw(whole)
    assert abs(picture_of(whole) - scenes.road()).max() > 0.2


@pytest.mark.parametrize("alpha", [255, None])
@pytest.mark.parametrize(("name", "scale"), [("bike_mounted", 1), ("bike_mounted", 0.5), ("tv_replay", 1)])
def test_a_layer_over_the_scene_is_the_scene_rained_on(name, scale, alpha):
    scene, rain = scenes.road(), wet(name)
    rain.splash(0.3 * (name == "bike_mounted"))
    rain.lamps = [(0.4, 0.3, 4, 4, 2)]
    screen, layer = surface_of(scene), pygame.Surface(SIZE, pygame.SRCALPHA)
    source = pygame.transform.smoothscale(screen, (round(640 * scale), round(360 * scale)))
    untouched = picture_of(source)
    layer.set_alpha(alpha)
    rain.draw(layer, source=source)
    assert layer.get_alpha() == alpha and np.array_equal(picture_of(source), untouched)
    layer.set_alpha(255)
    screen.blit(layer, (0, 0))
    direct = rained_on(scene, rain)
    assert abs(picture_of(screen) - direct).mean() < 0.1 * abs(direct - scene).mean()


def test_a_layer_with_nothing_to_refract_says_so():
    with pytest.warns(UserWarning, match="source=scene"):
        wet().draw(pygame.Surface((64, 36), pygame.SRCALPHA))


def covered(*drops, **changes):
    """How opaque the water is at each pixel of a 720p frame."""
    layer, source = pygame.Surface(WIDE, pygame.SRCALPHA), pygame.Surface((64, 36), 0, 32)
    still(*drops, variety=0, glass=(), **changes).draw(layer, source=source)
    return pygame.surfarray.array_alpha(layer.subsurface(540, 260, 200, 200)).T / 255


@pytest.mark.parametrize("name", ["cockpit", "third_person", "bike_mounted"])
def test_a_slow_drop_glides_and_shrinks_with_no_steps(name):
    """In each frame it moves a fifth of a pixel, and its radius falls by as much."""
    frames = [covered((0.5 + nth / 6400, 0.5, 0.04 - nth / 3600), name=name) for nth in range(12)]
    places = [frame.sum(axis=0) @ np.arange(200) / frame.sum() for frame in frames]
    radii = [np.sqrt(frame.sum() / np.pi) for frame in frames]
    assert np.diff(places) == pytest.approx(0.2, abs=0.15)
    assert np.diff(radii) == pytest.approx(-0.2, abs=0.15)


@pytest.mark.parametrize("axis", [0, 1], ids=["level", "upright"])
def test_a_thin_line_does_not_blink_in_the_water_as_it_scrolls(axis):
    rain, middle, light = still((0.5, 0.5, 0.1)), WIDE[1 - axis] // 2, []
    for start in range(middle, middle + 12):
        surface = pygame.Surface(WIDE, 0, 32)
        surface.fill("white", (start, 0, 6, WIDE[1]) if axis else (0, start, WIDE[0], 6))
        rain.draw(surface)
        light.append(scenes.linear(rain.stages().scene).mean())
    assert light == pytest.approx([6 / WIDE[1 - axis]] * 12, rel=0.6)  # Never gone, and never double.


def test_a_drop_is_as_sharp_in_a_crowd_as_alone():
    crowd = [(x, y, 0.002) for x in np.linspace(0, 0.3, 30) for y in np.linspace(0, 1, 30)]
    alone, among = (covered((0.5, 0.5, 0.05), *others, name="cockpit") for others in ([], crowd))
    assert alone.max() == 1 and abs(alone - among).max() < 0.01


@pytest.mark.parametrize("defocus", [0.001, 0.007])
def test_drops_that_overlap_leave_no_seam(defocus):
    changes = {"name": "cockpit", "glass": (), "variety": 0, "merging": 0, "defocus": defocus, "rim": 1}
    rain = still((0.45, 0.5, 0.15), (0.55, 0.5, 0.13), crescent=0, refraction=0.6, **changes)
    middle = rained_on(scenes.ramps(), rain)[180, 270:370]
    assert middle[:, 2].min() > 0.8  # No rim crosses it...
    assert abs(np.diff(middle[:, 0])).max() < 0.3 * np.ptp(middle[:, 0])  # ...and neither view is cut off.


@pytest.mark.parametrize("name", ["cockpit", "third_person", "tv_replay"])
def test_how_the_work_is_divided_does_not_show(name, monkeypatch):
    scene, rain = scenes.road(WIDE), wet(name, speed=60)
    monkeypatch.setattr(overlay, "SPARSE", (0, 0))
    whole = rained_on(scene, rain)
    for module, constant, value in [
        (overlay, "SPARSE", (1, 1)),
        (overlay, "STRIP_WIDTH", 999),
        (raster, "BAND_POINTS", 999),
    ]:
        monkeypatch.setattr(module, constant, value)
    # A cell that hangs over the right edge is a little different.
    assert abs(rained_on(scene, rain) - whole)[:, :-2].max() < 3.1 / 255


def test_tiles_stay_within_their_store_and_draw_the_same_once_it_is_emptied(monkeypatch):
    monkeypatch.setattr(tiles, "STORE_BYTES", 3_000_000)
    monkeypatch.setattr(tiles, "store", tiles.TileStore())
    scene, rain = scenes.road(), wet("cockpit")
    first = rained_on(scene, rain)
    tracemalloc.start()
    rain.prepare(source=surface_of(scene))  # The cameras' tiles are several times as large as this store.
    assert np.array_equal(rained_on(scene, rain), first)
    kept = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, tiles.__file__)])
    tracemalloc.stop()
    assert 2_900_000 < sum(trace.size for trace in kept.traces) < 3_100_000


def test_after_prepare_a_stock_camera_bakes_almost_nothing(monkeypatch):
    monkeypatch.setattr(tiles, "store", tiles.TileStore())
    surface, rain, baked = surface_of(scenes.road(WIDE)), wet(), []
    rain.prepare(source=surface)
    bake = tiles.bake
    monkeypatch.setattr(tiles, "bake", lambda *arguments: baked.extend(made := bake(*arguments)) or made)
    for name in STOCK:
        rain.cut(name)
        run(rain, 0.1, speed=60)
        rain.draw(surface)
    assert len(baked) < 20


def test_prepare_fills_the_caches_that_go_by_the_frames_size():
    surface, rain = pygame.Surface((404, 303), 0, 32), wet()
    rain.prepare(source=surface)
    masks = lattice.on_glass.cache_info().misses
    rain.draw(surface)
    rain.cut("cockpit")
    run(rain, 0.1, speed=60)
    rain.draw(surface)
    assert lattice.on_glass.cache_info().misses == masks


def test_a_crowd_of_lamps_shares_its_light_among_the_few_that_have_discs():
    x, y = np.meshgrid(np.arange(0.1, 0.9, 0.1), np.arange(0.2, 0.9, 0.2))
    cells = np.column_stack([x.ravel(), y.ravel(), *[np.linspace(0.4, 0.39, x.size)] * 3])
    found = lamps.grouped(cells)
    assert len(found) == lamps.MOST_LAMPS
    assert found[:, 1].max() > 0.55  # The brightest twelve all lie higher than this.


@pytest.mark.parametrize(
    ("height", "width", "is_lamp"),
    [(8, 8, True), (24, 24, False), (7, 120, False), (120, 7, False), (90, 120, False)],
)
def test_a_small_white_spot_is_a_lamp_and_an_icon_a_bar_or_a_wall_is_not(height, width, is_lamp):
    scene = scenes.plain(0.08)
    scene[100 : 100 + height, 300 : 300 + width] = 1
    lit, unlit = (rained_on(scene, still((0.5, 0.55, 0.04), defocus=0.015, bokeh=b)) for b in (3, 0))
    assert abs(lit - unlit).max() > 0.3 if is_lamp else abs(lit - unlit).max() < 0.03


def test_stages_shows_the_scene_of_whichever_renderer_drew_last(gl):
    with still((0.5, 0.5, 0.1)) as rain:
        for draw, colour in zip((rained_on, glhost.rained_on, rained_on), np.eye(3), strict=True):
            draw(scenes.plain(colour), rain)
            assert np.allclose(rain.stages().scene, colour, atol=0.02)


def test_a_layer_that_holds_a_hud_keeps_it_and_gets_the_same_water():
    rain, scene = still((0.3, 0.5, 0.15)), surface_of(scenes.road())
    layers = [pygame.Surface(scene.get_size(), pygame.SRCALPHA) for _ in range(2)]
    layers[1].fill("red", (500, 20, 60, 30))
    for layer in layers:
        rain.draw(layer, source=scene)
    layers[0].fill("red", (500, 20, 60, 30))
    shown = [scene.copy() for _ in layers]
    for frame, layer in zip(shown, layers, strict=True):
        frame.blit(layer, (0, 0))
    assert np.allclose(*map(picture_of, shown), atol=0.01)
