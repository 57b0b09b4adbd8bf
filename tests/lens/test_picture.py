"""What the pass draws."""

import numpy as np
import pytest

from lensrain import LensRain, RenderTarget

from .. import glhost, scenes
from ..glhost import GL, rained_on
from ..rains import STOCK, profile, run, still, wet

pytestmark = pytest.mark.usefixtures("gl")
LEVEL = 1 / 255
GRID = [(x / 8 + 0.06, y / 5 + 0.1, 0.07) for x in range(8) for y in range(5)]


def changed(picture, scene):
    return (abs(picture - scene) > 0.6 * LEVEL).any(axis=2)


@pytest.mark.parametrize("name", STOCK[:4])
def test_a_drop_shows_a_wide_view_flipped_both_ways(name):
    picture = rained_on(scenes.ramps(), still((0.5, 0.5, 0.2), name=name, opacity=1, crescent=0))
    inside = scenes.distance(0.5, 0.5) < 0.185
    for channel, place in enumerate(scenes.places()):
        taken_from = picture[inside][:, channel] / picture[inside][:, 2]
        assert np.corrcoef(taken_from, place[inside])[0, 1] < -0.85
        assert np.ptp(taken_from) > (0.4, 0.8)[channel]


@pytest.mark.parametrize("name", STOCK)
def test_grey_stays_grey_and_pixels_outside_the_drops_are_untouched(name):
    scene, rain = (
        scenes.road()[..., [1, 1, 1]],
        LensRain(profile(name, veil=0, rivulets=0, shutter=0), seed=1),
    )
    rain.soak()
    picture = rained_on(scene, rain)
    assert np.ptp(picture, axis=2).max() == 0
    near = np.zeros(scene.shape[:2], bool)
    for drop in rain.drops:
        near |= (
            scenes.distance(drop["x"], drop["y"]) < 2.8 * drop["radius"] + 2 * rain.profile.defocus + 0.005
        )
    assert changed(picture, scene).sum() > 1000
    assert not changed(picture, scene)[~near].any()


def test_a_round_drop_has_its_stated_size_and_place_and_a_soft_edge():
    scene = scenes.plain(1.0)
    scene[scenes.distance(0.2, 0.75) < 0.13] = 0
    rain = still((0.2, 0.75, 0.1), variety=0, opacity=1, rim=0, crescent=0, pull=1, refraction=0.1)
    alpha = rained_on(scene, rain)[..., 0] * (scene[..., 0] == 0)
    x, y = scenes.places()
    assert np.sqrt(alpha.sum() / np.pi) / 360 == pytest.approx(0.1, rel=0.02)
    assert ((alpha * x).sum() / alpha.sum(), (alpha * y).sum() / alpha.sum()) == pytest.approx(
        (0.2, 0.75), abs=0.002
    )
    assert abs(np.diff(alpha[270, 85:170])).max() < 0.5


@pytest.mark.parametrize("name", ["third_person", "cockpit"])
@pytest.mark.parametrize("y", [0.25, 0.8], ids=["sky", "tarmac"])
def test_a_crescent_marks_a_drop_over_plain_sky_and_plain_tarmac(name, y):
    scene = np.where(scenes.places()[1][..., None] < 0.5, scenes.plain(0.8), 0.2)
    inside = rained_on(scene, still((0.5, y, 0.05), name=name))[
        round(y * 360) - 16 : round(y * 360) + 16, 320, 0
    ]
    around = scene[round(y * 360), 320, 0]
    assert abs(inside[16] - around) < 0.06
    assert inside[:8].min() < 0.6 if y < 0.5 else inside[-8:].max() > 0.4


def test_no_two_neighbours_look_alike():
    def differences(variety):
        rain = still(*(((i + 0.5) / 8, 0.5, 0.05) for i in range(8)), variety=variety, pull=1, rim=1, slant=0)
        patches = np.stack(np.split(rained_on(scenes.plain(0.8), rain), 8, axis=1))
        return abs(np.diff(patches, axis=0)).max(axis=(1, 2, 3))

    assert differences(1).min() > 0.05 > 3 * LEVEL > differences(0).max()


@pytest.mark.parametrize("size", [(1280, 720), (1366, 768), (256, 128), (100, 50)])
def test_the_small_copy_is_a_true_average_of_the_light(size):
    glhost.framebuffer(size)
    blocks = np.random.default_rng(1).random((size[1] // 2, size[0] // 2, 3))
    rain = still((0.5, 0.5, 0.1))
    rained_on(blocks.repeat(2, axis=0).repeat(2, axis=1), rain)

    def overlaps(cells, pixels):
        edges = np.arange(cells + 1)[:, None] * pixels / cells
        return np.diff(np.clip(edges - np.arange(pixels), 0, 1), axis=0) * cells / pixels

    expected = (
        overlaps(64, size[1] // 2) @ scenes.linear(blocks).transpose(2, 0, 1) @ overlaps(128, size[0] // 2).T
    )
    assert abs(rain.stages().scene - scenes.stored(expected.transpose(1, 2, 0))).max() < 3 * LEVEL


@pytest.mark.parametrize("size", [(1280, 720), (1001, 563)])
@pytest.mark.parametrize("axis", [0, 1])
def test_thin_lines_that_scroll_do_not_make_a_drop_flicker(size, axis):
    glhost.framebuffer(size)
    rain, inside, means = (
        still((0.5, 0.5, 0.08), opacity=1, rim=0, crescent=0),
        scenes.distance(0.5, 0.5, size) < 0.06,
        [],
    )
    for shift in range(5):
        lines = (np.indices(size[::-1])[axis] + shift) % 5 == 0
        means.append(rained_on(scenes.plain(1.0, size) * lines[..., None], rain)[inside].mean())
    assert np.ptp(means) < 2 * LEVEL
    assert np.mean(means) == pytest.approx(scenes.stored(0.2), abs=0.025)


@pytest.mark.parametrize("name", STOCK)
def test_the_picture_is_the_same_at_any_resolution(name):
    scene, rain = scenes.road(), wet(name, speed=40)
    small = rained_on(scene, rain)
    glhost.framebuffer((1920, 1080))
    large = rained_on(scene, rain).reshape(360, 3, 640, 3, 3).mean(axis=(1, 3))
    # What differs is the specks and threads that are finer than a pixel of the small frame.
    assert abs(large - small).mean() < 0.2 * abs(small - scene).mean()


def test_the_low_resolution_layer_gives_the_same_picture():
    scene = scenes.road()
    layered, direct = (rained_on(scene, still(*GRID, name="bike_mounted", joining=on)) for on in (1, 0))
    assert 0 < abs(layered - direct).mean() < 0.1 * abs(direct - scene).mean()


def test_an_extreme_zoom_never_blots_out_the_picture():
    scene, rain = scenes.road(), LensRain("tv_replay", intensity=4, seed=1)
    rain.soak()
    for fov in (8, 3.5):
        rain.update(0, fov_deg=fov)
        picture = rained_on(scene, rain)
        assert changed(picture, scene).mean() > 0.5
        assert np.corrcoef(picture.ravel(), scene.ravel())[0, 1] > 0.95


def test_a_render_target_gives_the_picture_that_drawing_in_place_does():
    scene, rain, target = scenes.road(), wet(), RenderTarget()
    in_place = rained_on(scene, rain)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    with target:
        glhost.show(scene)
    assert glhost.pixels().max() == 0
    target.present()
    assert not changed(glhost.pixels(), scene).any()
    rain.draw(source=target)
    assert abs(glhost.pixels() - in_place).max() < 2.01 * LEVEL


def test_drops_refract_the_source_and_draw_nothing_else():
    glhost.show(scenes.plain((0, 0, 1)))
    still((0.5, 0.5, 0.1), opacity=1).draw(source=glhost.texture(scenes.plain((1, 0.5, 0), (50, 30))))
    picture = glhost.pixels()
    assert picture[180, 320] == pytest.approx((1, 0.5, 0), abs=0.02)
    assert (picture[scenes.distance(0.5, 0.5) > 0.13] == (0, 0, 1)).all()


def test_mist_builds_up_in_spray_and_a_runner_cuts_a_clear_path():
    def veil(mist):
        rain = still(name="cockpit", mist=mist, spray_rate=0, speck_rate=0, stutter=0, beads=0, rivulets=0)
        run(rain, 3, spray=1)
        rain.add_drop(0.5, 0.55, 0.055)
        run(rain, 0.6)
        return (rained_on(scene, rain) - scene)[220:230].mean(axis=(0, 2))

    scene = np.where(scenes.places()[1][..., None] < 0.5, scenes.plain(0.8), 0.2)
    across = veil(0.5)
    assert across[200:280].min() > 0.03
    assert abs(across[312:328]).max() < LEVEL
    assert abs(across[:20]).max() < LEVEL  # That is beside the windscreen.
    assert abs(veil(0)).max() < LEVEL


@pytest.mark.parametrize("viewport", [(0, 0, 640, 360), (200, 40, 400, 300)])
def test_mist_fills_a_windscreen_wherever_it_is_and_nothing_else(viewport):
    GL.glViewport(*viewport)
    rain = still(name="cockpit", spray_rate=0, speck_rate=0)
    rain.glass = [(0.6, 0.55), (1.3, 0.55), (1.3, 0.8), (0.6, 0.8)]
    run(rain, 3, spray=1)
    x, y = scenes.places(viewport[2:])
    scene = np.where(y[..., None] < 0.5, scenes.plain(0.8, viewport[2:]), 0.2)
    added = (rained_on(scene, rain) - scene)[..., 0]
    within = np.minimum(x - 0.6, np.minimum(y - 0.55, 0.8 - y))
    assert added[within > 0.015].min() > 0.03
    assert abs(added[within < -0.005]).max() < LEVEL


@pytest.mark.parametrize("streaks", [0, 0.15])
def test_a_wipe_leaves_faint_streaks_that_dry(streaks):
    scene, rain = scenes.road(), still((0.5, 0.5, 0.02), wipe_streaks=streaks)
    rain.wipe()
    run(rain, 0.8)
    trace = abs(rained_on(scene, rain) - scene)
    assert (trace.max() > 3 * LEVEL) == bool(streaks)
    assert trace.mean() < 0.01
    run(rain, 4)
    assert not changed(rained_on(scene, rain), scene).any()


def test_zoomed_drops_never_all_vanish_as_one_of_them_ends():
    busy = profile("tv_replay", rate=1000, lifetime=0.5)
    scene, rain = scenes.road(), wet(busy, fov_deg=8)
    for _ in range(30):
        rain.update(1 / 30)
        assert abs(rained_on(scene, rain) - scene).max() > 0.05
