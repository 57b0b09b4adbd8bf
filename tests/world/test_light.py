"""Which sky and which lamps the water shows."""

import numpy as np
import pytest

from lensrain import WorldRain

from .stage import AHEAD, FOCAL_PIXELS, changed, compass, looking, picture, plain

pytestmark = pytest.mark.usefixtures("gl_core")


def test_each_new_cubemap_shows_whatever_its_size_and_type_and_none_brings_back_the_overcast():
    rain = WorldRain(0, ground=-100, shape="flattened", magnify=20, exposure=0.05)
    rain.add_drop((0, 0, -0.02), 0.0002)
    rain.add_drop((3, 0, -5), 0.001, (0, -9, 0))
    overcast = picture(rain, AHEAD)
    rain.cubemap = compass(64)
    expected = picture(rain, AHEAD)
    assert abs(expected - overcast).max() > 0.3
    in_bytes = [np.dstack([face * 255 + 0.5, face[..., 0]]).astype(np.uint8) for face in compass(32)]
    for rain.cubemap in (compass(23), compass(100), in_bytes):
        assert abs(picture(rain, AHEAD) - expected).max() < 0.03

    rain.cubemap = [np.full((1, 1, 3), (0.6, 0.3, 0.1))] * 6
    drop, streak = np.split(picture(rain, AHEAD, backdrop=0), [450], axis=1)
    assert drop[180, 320] == pytest.approx((0.6, 0.3, 0.1), abs=0.01)
    assert streak.sum(axis=(0, 1)) / streak.sum() == pytest.approx((0.6, 0.3, 0.1), abs=0.03)
    rain.cubemap = None
    assert np.array_equal(picture(rain, AHEAD), overcast)


def test_a_streak_has_the_colour_of_the_bright_sky_and_a_small_drop_averages_its_detail():
    rain = WorldRain(0, ground=-100, shape="flattened", magnify=20, exposure=0.05)
    rain.add_drop((0, 0, -4), 0.001, (0, -9, 0))
    light, half_dark, sunny = [], np.full((6, 8, 8, 3), 0.5), np.full((6, 8, 8, 3), 0.5)
    half_dark[:3], sunny[2, 4, 4] = 0, 1000
    for rain.cubemap in (plain(0.5), half_dark, sunny):
        light.append(picture(rain, AHEAD, backdrop=0).sum())
    assert light[0] > 1 and light == pytest.approx([light[0]] * 3, rel=0.02)

    rain.clear()
    rain.add_drop((0, 0, -0.2), 0.0002)
    stripes = np.zeros((6, 128, 128, 3))
    stripes[:, ::2, :, 0] = stripes[:, :, ::2, 1] = stripes[:, 1::2, 1::2, 2] = 1
    rain.cubemap = stripes
    assert abs(picture(rain, AHEAD)[177:183, 317:323] - (0.5, 0.5, 0.25)).max() < 0.01


def test_the_six_lamps_that_light_the_focus_most_are_used():
    rain = WorldRain(0, ground=-100, cubemap=plain(0), exposure=0.05, magnify=10)
    rain.update(0, eye=(0, 0, 0), focus=(0, 0, -9))
    rain.add_drop((0, 0, -9), 0.002, (0, -9, 0))
    five, sixth = [(1, 0, -9, 0, 0, 0.5)] * 5, (0, 3, -9, 0, 2, 0)
    by_the_eye, near_but_dim = (0, 0, -1, 4, 0, 0), (0, 1, -9, 0.2, 0, 0)
    rain.lamps = [by_the_eye, near_but_dim, sixth, *five]
    red, green, blue = picture(rain, AHEAD, backdrop=0).max(axis=(0, 1))
    assert red == 0 < green < blue
    rain.lamps = None
    assert not changed(picture(rain, AHEAD, backdrop=0), 0).any()


def test_a_puddle_mirrors_four_lamps_or_two_at_low_quality():
    rain = WorldRain(0, cubemap=plain(0))
    rain.wetness = 1
    places = [(x, z) for x in np.arange(-4, 4, 0.25) for z in np.arange(-4, 4, 0.25)]
    x, z = max(places, key=lambda place: rain.water_depth(*place))
    eye, asides = np.array([x, 0.1, z + 0.3]), [-0.6, 0.3, -0.3, 0.6, 0]
    rain.update(0, eye=eye)
    # Each is 5 m ahead, and its image is 1.6 m below the eye.
    rain.lamps = [(x + 5 * aside, 1.5, eye[2] - 5, *[2 * 0.7**nth] * 3) for nth, aside in enumerate(asides)]
    row, columns = round(180 + 1.6 / 5 * FOCAL_PIXELS), (320 + np.multiply(asides, FOCAL_PIXELS)).astype(int)
    for rain.quality, count in (("high", 4), ("medium", 4), ("low", 2)):
        spots = picture(rain, looking((0, 0, -1), eye), backdrop=0)[row, columns, 0]
        assert (spots > 0.1).tolist() == [nth < count for nth in range(5)]
