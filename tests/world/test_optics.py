"""Pixels of drops, streaks and puddles, against the formulas."""

import itertools

import numpy as np
import pytest
from pyglm import glm

from lensrain import WorldRain

from .. import glhost
from .stage import (
    AHEAD,
    FOCAL_PIXELS,
    changed,
    compass,
    looking,
    picture,
    pixel_rays,
    plain,
    raining,
    run,
    schlick,
)

pytestmark = pytest.mark.usefixtures("gl_core")

ORIGIN = (0, 0, 0)
INDEX = 1.333


def one_drop(position, radius, velocity=ORIGIN, **settings):
    rain = WorldRain(0, ground=-100, **settings)
    rain.add_drop(position, radius, velocity)
    return rain


def dot(a, b):
    return (a * b).sum(axis=-1, keepdims=True)


def snell(ray, normal, ratio):
    cosine = -dot(ray, normal)
    return ratio * ray + (ratio * cosine - np.sqrt(1 - ratio**2 * (1 - cosine**2))) * normal


def extent(mask):
    """Left, right, top and bottom, in pixels from the frame's middle, with y up."""
    rows, columns = np.nonzero(mask)
    x, y = columns - glhost.SIZE[0] / 2, glhost.SIZE[1] / 2 - rows
    return x.min(), x.max() + 1, y.max(), y.min() - 1


def test_a_drop_blends_refraction_and_reflection_by_fresnel():
    # A drop of 0.2 mm is a sphere. This traces one through both of its surfaces.
    centre, radius = np.array([0.004, 0.002, -0.03]), 0.01
    rain = one_drop(centre, radius / 100, shape="flattened", magnify=100, cubemap=compass())
    rays = pixel_rays()
    along = dot(rays, centre)
    half_chord_squared = radius**2 - dot(centre, centre) + along**2
    inner = half_chord_squared[..., 0] > (0.25 * radius) ** 2
    ray, entry = rays[inner], rays[inner] * (along[inner] - np.sqrt(half_chord_squared[inner]))
    normal = (entry - centre) / radius
    inside = snell(ray, normal, 1 / INDEX)
    way_out = entry - 2 * radius * dot(inside, normal) * inside
    refracted = snell(inside, (centre - way_out) / radius, INDEX)
    reflected = ray - 2 * dot(ray, normal) * normal
    share = schlick(-dot(ray, normal))
    expected = ((1 - share) * refracted + share * reflected + 1) / 2

    error = np.abs(picture(rain, AHEAD)[inner] - expected)
    assert error.mean() < 0.004 and error.max() < 0.03
    assert np.abs((refracted + 1) / 2 - expected).max() > 0.08  # so leaving out Fresnel would show


def test_by_default_a_drop_shows_the_sky_upside_down():
    pixels = picture(one_drop((0, 0, -0.03), 0.0001, shape="flattened", magnify=100), AHEAD)
    assert pixels[230, 320].min() > 0.6 and pixels[130, 320].max() < 0.25


def test_the_flattened_shape_is_that_of_chuang_and_beard():
    series = np.array([-665, 435, -1674, 258, 187, -141, 4, 48, -21, -11, 17]) / 1e4
    theta = np.linspace(0, np.pi, 500)
    outline = (1 + np.cos(np.outer(theta, range(11))) @ series) * 0.25 * FOCAL_PIXELS * 10 / 30
    rain = one_drop((0, 0, -3), 0.0025, shape="flattened", magnify=100, cubemap=plain(1))
    _, right, top, bottom = extent(picture(rain, AHEAD)[..., 0] > 0.3)
    height = outline * np.cos(theta)
    assert (right, top, bottom) == pytest.approx(
        ((outline * np.sin(theta)).max(), height.max(), height.min()), abs=1.2
    )


def test_a_teardrop_tapers_to_a_point_that_trails_behind_it():
    def widths(velocity):
        rain = one_drop((0, 0, -1.5), 0.0025, velocity, magnify=100, exposure=0, cubemap=plain(1))
        mask = changed(picture(rain, AHEAD))
        across = mask.sum(axis=0 if velocity[0] else 1)
        return across[across > 0]

    for across in (widths((0, -9, 0)), widths((9, 0, 0))):
        assert len(across) > 1.3 * across.max()
        assert across[len(across) // 6] < 0.65 * across[-len(across) // 6]


def test_a_far_drop_is_a_streak_back_along_its_path():
    rain = one_drop((0, 0, -4), 0.002, (3, -8, 0), exposure=0.05, cubemap=plain(1))
    assert extent(changed(picture(rain, AHEAD))) == pytest.approx(
        np.array([-0.15, 0, 0.4, 0]) * FOCAL_PIXELS / 4, abs=2
    )


def test_a_streak_shows_though_a_gale_has_blown_its_drop_out_of_view():
    edge = 4 * glhost.SIZE[0] / 2 / FOCAL_PIXELS
    rain = one_drop((edge + 0.52, 0, -4), 0.002, (40, 0, 0), cubemap=plain(1))
    assert changed(picture(rain, AHEAD))[:, -8:].any()


def streak_of_a_still_drop(eyes):
    rain = WorldRain(0, ground=-100, exposure=0.01, cubemap=plain(1))
    for x in eyes:
        rain.update(0.01, eye=(x, 0, 0))
    rain.add_drop((eyes[-1], 0, -4), 0.002)
    left, right, top, bottom = extent(changed(picture(rain, looking((0, 0, -1), (eyes[-1], 0, 0)))))
    assert abs(left) <= 3 and top - bottom <= 3
    return right * 4 / FOCAL_PIXELS


def test_streaks_follow_the_motion_relative_to_the_camera():
    assert streak_of_a_still_drop([0, 0.5, 1.0]) == pytest.approx(0.5, abs=0.04)


def test_a_camera_cut_is_not_a_speed():
    assert streak_of_a_still_drop([0, 0, 0, 4]) < 0.03
    assert streak_of_a_still_drop([0, 4]) < 0.03  # as after a warm-up with the default eye
    assert streak_of_a_still_drop([0, 0.2, 0.4, 900]) == pytest.approx(0.2, abs=0.03)


def test_a_drop_fades_out_before_the_edge_of_the_volume():
    rain = raining(density=4, puddles=False, cubemap=plain(1))
    # From high above and through a long lens, a square outline would show.
    lens = glm.perspective(2 * np.arctan(0.045), 16 / 9, 1, 1000)
    rain.magnify = 8
    light = picture(rain, looking((0, -1, -1e-3), (0, 500, 0)), lens, backdrop=0)[..., 0]
    rows, columns = np.indices(light.shape)
    metres = np.hypot(rows - 180, columns - 320) * 500 * 0.045 / 180
    rings = [light[(metres >= inner) & (metres < inner + 2)].mean() for inner in range(10, 24, 2)]
    assert rings == sorted(rings, reverse=True) and rings[4] < 0.05 * rings[0] and rings[-2] == 0


def test_rain_glows_in_the_colour_of_a_lamp():
    rain = raining(puddles=False, cubemap=plain(0))
    assert picture(rain, backdrop=0).max() == 0
    rain.lamps = [(-3, 1, -4, 3, 0, 0)] + [(0, 900, 0, 0, 0.01, 0)] * 20
    lit = picture(rain, backdrop=0)
    assert lit[:, :320, 0].sum() > 3 * lit[:, 320:, 0].sum() > 0 and lit[..., 1:].max() == 0


def deepest_place(rain):
    return max(
        itertools.product(np.arange(-4, 4, 0.25).tolist(), repeat=2), key=lambda at: rain.water_depth(*at)
    )


def test_a_puddle_mirrors_the_sky_by_fresnel_and_lies_where_water_depth_says():
    rain = WorldRain(0, cubemap=compass())
    rain.wetness = 0.8
    pixels = picture(rain, looking((0, 0, -1), (0, 1.7, 0)), backdrop=0)[268::4, ::4].reshape(-1, 3)
    rays = pixel_rays()[268::4, ::4].reshape(-1, 3)
    depth = np.array([rain.water_depth(*(ray[::2] * -1.7 / ray[1])) for ray in rays])
    expected = (rays * (1, -1, 1) + 1) / 2 * np.sqrt(schlick(-rays[:, 1:2]))
    deep = depth > 0.004
    assert deep.sum() > 100 and np.abs(pixels - expected)[deep].max() < 0.02
    assert (pixels[depth == 0].max(axis=1) > 0.05).mean() < 0.01
    rain.puddles = False
    assert picture(rain, backdrop=0).max() == 0


@pytest.mark.parametrize("wetness", [0.1, 0.5, 1.0])
def test_no_puddle_is_cut_off_by_the_outline_that_it_is_drawn_in(wetness):
    rain = WorldRain(0, cubemap=plain(0))
    rain.wetness = wetness
    pixels = picture(rain, looking((0, -1, -1e-6), (0, 12, 0)), backdrop=1)[::6, ::6, 0].ravel()
    rays = pixel_rays()[::6, ::6].reshape(-1, 3)
    wet = np.array([rain.water_depth(12 * x / -z, 12 * y / z) > 0 for x, y, z in rays.tolist()])
    assert wet.any() and pixels[wet].max() < 1


def test_an_impact_rings_a_puddle_with_ripples_that_spread_and_die():
    rain = WorldRain(0, cubemap=compass())
    rain.wetness = 1
    x, z = deepest_place(rain)
    view = looking((0, -0.5, -1), (x, 0.3, z + 0.6))
    calm = picture(rain, view)
    rain.add_drop((x, 0.001, z), 0.00049, (0, -5, 0))  # too small to splash
    widths = []
    for seconds in (0.1, 0.1, 0.4):
        run(rain, seconds, 100).wetness = 1
        rings = np.abs(picture(rain, view) - calm).max(axis=2) > 0.012
        widths.append(rings.any(axis=0).sum() / FOCAL_PIXELS * np.hypot(0.3, 0.6))
    # Ripples travel at about the slowest speed of waves on water, 0.23 m/s.
    assert widths == pytest.approx([2 * 0.23 * 0.1, 2 * 0.23 * 0.2, 0], abs=0.012)


def test_an_impact_throws_up_a_crown_that_sinks_again():
    rain = WorldRain(0, cubemap=plain(1), magnify=10)
    rain.add_drop((0, 0.001, -0.1), 0.00049, (0, -5, 0))
    rain.update(0.001)
    _, width, top, _ = extent(changed(picture(run(rain, 0.01, 100), AHEAD)))
    assert top > 20 and width > 30 and not len(rain.splashes)
    assert not changed(picture(run(rain, 0.03, 100), AHEAD)).any()
