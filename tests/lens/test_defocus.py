"""Defocus by day, and bokeh at night."""

import numpy as np
import pytest

from lensrain import LensRain

from .. import glhost, scenes
from ..glhost import GL, rained_on
from ..rains import profile, still

pytestmark = pytest.mark.usefixtures("gl")
AMBER, RED = np.array([1, 0.6, 0.2]), np.array([1, 0.05, 0.05])
TRUE = {"opacity": 1, "refraction": 1, "squeeze": 0, "pull": 0, "variety": 0, "bokeh": 1}


def discs_in(scene, rain, *, floating=True):
    """What the rain adds to the scene, apart from the lamps' own pixels."""
    if floating:
        glhost.framebuffer(internal=GL.GL_RGBA16F)
    return (rained_on(scene, rain) - scene) * (scene[..., :1] < 0.5)


def lamps_light(scene, rain):
    """What the lamps that it finds add to the water in an 8-bit frame."""
    rain.lamps = ()
    unlit = rained_on(scene, rain)
    rain.lamps = None
    return rained_on(scene, rain) - unlit


def test_defocus_spreads_a_drop_over_the_aperture_and_keeps_its_cover():
    scene = scenes.plain(0.7)
    scene[scenes.distance(0.2, 0.7) < 0.2] = 0

    def alpha(radius, defocus):
        flat = {
            "rim": 0,
            "crescent": 0,
            "pull": 1,
            "sky_bias": 0,
            "refraction": 0.05,
            "variety": 0,
            "opacity": 1,
        }
        picture = rained_on(scene, still((0.2, 0.7, radius), defocus=defocus, **flat))
        return picture[..., 0] / 0.7 * (scene[..., 0] == 0)

    for radius in (0.02, 0.08):
        blurred = alpha(radius, 0.04)
        assert blurred.sum() == pytest.approx(np.pi * (radius * 360) ** 2, rel=0.06)
        assert blurred.max() == pytest.approx(min((radius / 0.04) ** 2, 1), abs=0.03)
        assert scenes.distance(0.2, 0.7)[blurred > 0.05 * blurred.max()].max() == pytest.approx(
            radius + 0.04, abs=0.01
        )


@pytest.mark.parametrize("floating", [True, False], ids=["float", "8-bit"])
@pytest.mark.parametrize("defocus", [0.04, 0.08])
def test_a_lamp_becomes_a_flat_hard_edged_disc_of_the_apertures_size_and_its_colour(floating, defocus):
    scene = scenes.night([(0.55, 0.42, AMBER * (400 if floating else 1))])
    rain = still((0.6, 0.65, defocus * 0.9), defocus=defocus, crescent=0, rim=0)
    added = discs_in(scene, rain) if floating else lamps_light(scene, rain)
    red = added[..., 0]
    lit = red > red.max() / 2
    assert red.max() > 0.025
    assert np.sqrt(lit.sum() / np.pi) / 360 == pytest.approx(defocus, rel=0.05)
    x, y = (place[lit].mean() for place in scenes.places())
    assert red[scenes.distance(x, y) < defocus - 0.005].min() > (0.88 if floating else 0.75) * red.max()
    assert abs(red[scenes.distance(x, y) > defocus + 0.005]).max() < 0.12 * red.max()
    assert added[lit].mean(axis=0) / red[lit].mean() == pytest.approx(AMBER, abs=0.08)


def test_a_disc_holds_the_light_that_the_drop_gathers():
    """Near its axis a drop is a lens of focal length R / (n - 1), which makes an image of the lamp."""
    radius, lamp_radius, power = 0.03, 0.012, 400
    scene = scenes.night([(0.5, 0.42, power)], radius=lamp_radius)
    added = discs_in(scene, still((0.5, 0.52, radius), defocus=0.04, **TRUE))
    focal_length = radius / np.sin(np.radians(60)) / 0.333
    magnification = focal_length * 2 * np.tan(np.radians(30))
    expected = power * (scene[..., 0] > 1).sum() * magnification**2
    assert added[..., 0].sum() == pytest.approx(expected, rel=0.2)


def test_two_lamps_make_two_discs_on_opposite_sides():
    scene = scenes.night([(0.3, 0.3, 400 * RED), (0.7, 0.3, 400 * RED[::-1])])
    added = discs_in(scene, still((0.5, 0.6, 0.08), defocus=0.02))
    x, y = scenes.places()
    red, blue = (added[..., channel] > added[..., channel].max() / 2 for channel in (0, 2))
    assert x[blue].mean() < 0.49 < 0.51 < x[red].mean()
    assert min(y[red].mean(), y[blue].mean()) > 0.6


def test_bokeh_0_draws_no_discs():
    scene = scenes.night([(0.45, 0.3, 1.0)])
    assert discs_in(scene, still((0.6, 0.65, 0.03), defocus=0.04, bokeh=0), floating=False).max() < 0.02


def test_white_paint_by_day_is_no_lamp():
    scene = scenes.road()
    scene[250:260, 300:340] = 1
    with_bokeh, without = (rained_on(scene, still((0.6, 0.65, 0.03), defocus=0.04, bokeh=b)) for b in (3, 0))
    assert abs(with_bokeh - without).max() <= 1.01 / 255


def test_a_sharp_drop_glints_in_an_8_bit_night():
    scene = scenes.night([(0.45, 0.3, 1.0)])
    glint, plain = (
        discs_in(scene, still((0.55, 0.6, 0.015), name="cockpit", bokeh=b), floating=False) for b in (3, 0)
    )
    assert glint.max() > 2 * plain.max() > 0


def test_the_tv_cameras_blur_grows_with_its_zoom():
    def disc_radius(fov):
        rain = still((0.6, 0.65, 0.008), name="tv_replay")
        rain.update(0, fov_deg=fov)
        red = discs_in(scenes.night([(0.45, 0.3, 400)]), rain)[..., 0]
        return np.sqrt((red > red.max() / 2).sum() / np.pi)

    assert disc_radius(10) / disc_radius(25) == pytest.approx(
        2.534 ** profile("tv_replay").zoom_blur, rel=0.1
    )


def test_a_large_bright_shape_in_the_dark_is_no_lamp():
    scene = scenes.night([(0.4, 0.4, 1.0)], radius=0.16)
    with_bokeh, without = (rained_on(scene, still((0.7, 0.65, 0.05), defocus=0.02, bokeh=b)) for b in (3, 0))
    assert abs(with_bokeh - without).max() < 0.1 * without[220:250, 430:470].max() + 0.1


@pytest.mark.parametrize("name", ["third_person", "cockpit"])
@pytest.mark.parametrize(("width", "every"), [(2, 32), (3, 40), (5, 200)])
def test_white_lines_in_the_dark_are_no_lamps_and_do_not_flicker(name, width, every):
    rain, inside, means = (
        still((0.5, 0.5, 0.15), name=name, crescent=0, rim=0, opacity=1),
        scenes.distance(0.5, 0.5) < 0.12,
        [],
    )
    for shift in range(4):
        lines = (np.indices((360, 640))[1] + shift + 50) % every < width
        means.append(rained_on(scenes.plain(1.0) * lines[..., None], rain)[inside])
    means = scenes.linear(np.array(means)).mean(axis=(1, 2))
    assert np.ptp(means) < 0.008  # Taken for lamps, they would add ten times that.
    assert np.mean(means) == pytest.approx(width / every, abs=0.015)


def test_a_lamp_in_each_of_the_eight_regions_makes_eight_discs():
    colours = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0), (0, 1, 1), (1, 0, 1), (1, 1, 1), (1, 0.4, 0)]
    places = [(x, y) for y in (0.2, 0.8) for x in (0.15, 0.38, 0.62, 0.85)]
    scene = scenes.night([(*place, 400 * np.array(c)) for place, c in zip(places, colours, strict=True)])
    picture = discs_in(scene, still((0.5, 0.5, 0.25), defocus=0.012, variety=0, sky_bias=0))
    hues = picture / picture.max(axis=2, keepdims=True).clip(1)
    x, y = scenes.places()
    for (lamp_x, lamp_y), colour in zip(places, colours, strict=True):
        lit = abs(hues - colour).max(axis=2) < 0.05
        assert np.sqrt(lit.sum() / np.pi) / 360 == pytest.approx(0.012, rel=0.2)
        assert (x[lit].mean() - 0.5) * (lamp_x - 0.5) < 0
        assert (y[lit].mean() - 0.5) * (lamp_y - 0.5) < 0


def test_a_very_bright_disc_keeps_its_size_and_a_smooth_edge():
    scene = scenes.night([(0.45, 0.3, 1.0)])
    red = discs_in(scene, still((0.6, 0.65, 0.08), defocus=0.012, bokeh=20), floating=False)[..., 0]
    share = red / red.max()
    assert red.max() > 0.6
    assert np.sqrt((share > 0.5).sum() / np.pi) == pytest.approx(0.012 * 360, abs=0.35)
    assert ((share > 0.15) & (share < 0.85)).sum() > 0.8 * 2 * np.pi * 0.012 * 360  # About a pixel wide.


@pytest.mark.parametrize("size", [(128, 64), (64, 64), (100, 50), (128, 128), (256, 128), (640, 360)])
def test_a_disc_is_steady_at_night_and_absent_by_day_at_any_size_of_copy(size):
    rain = LensRain(profile(defocus=0.02), intensity=0, scene_size=size)
    rain.add_drop(0.45, 0.3, 0.03)
    band = (abs(scenes.places()[1] - 0.6) < 0.12)[..., None]

    def disc(x, middle, rest):
        scene = np.maximum(scenes.night([(x, 0.2, 1.0)], radius=0.008), np.where(band, middle, rest))
        return lamps_light(scene, rain).max()

    at_night = [disc(0.4 + step / 640, 0.42, 0.02) for step in range(6)]
    assert min(at_night) > 0.6 * max(at_night) > 0.1
    assert disc(0.4, 0.02, 0.55) < 0.02


def test_a_zoomed_drop_at_night_is_a_veil_and_no_slab():
    scene = scenes.plain(0.3) * (np.indices((360, 640))[1] // 4 % 2)[..., None]
    rain = still((0.5, 0.5, 0.024), name="tv_replay")
    rain.update(0, fov_deg=12)
    middle = np.s_[170:190, 304:336]
    assert 0.15 < rained_on(scene, rain)[middle].std() / scene[middle].std() < 0.9
