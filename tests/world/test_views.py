"""What is drawn from other places, through other lenses, and at the edges of the view."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import WorldRain

from .. import glhost
from ..glhost import GL
from .stage import AHEAD, FOCAL_PIXELS, PROJECTION, changed, looking, picture, plain, raining, run, state_of

pytestmark = pytest.mark.usefixtures("gl_core")


def in_the_air(**settings):
    return WorldRain(0, ground=-100, cubemap=plain(1), **settings)


def assert_alike(one, other):
    assert changed(one).mean() > 0.01 and (abs(one - other) > 0.02).mean() < 0.002


def test_a_mirrored_rolled_shifted_or_scaled_camera_sees_the_same_rain():
    rain = raining(0.1, density=0.3, wind=(4, 0, 1), quality="low")
    rain.add_drop((0.02, 1.68, -0.1), 0.003)
    before, usual = state_of(rain), picture(rain)
    assert_alike(usual[:, ::-1], picture(rain, projection=glm.scale((-1, 1, 1)) * PROJECTION))
    assert_alike(usual[::-1], picture(rain, projection=glm.scale((1, -1, 1)) * PROJECTION))
    assert_alike(usual[::-1, ::-1], picture(rain, glm.rotate(np.pi, (0, 0, 1)) * looking()))
    assert_alike(
        usual, picture(rain, glm.scale((8, 8, 8)) * looking(), glm.perspective(np.pi / 3, 16 / 9, 0.08, 1600))
    )
    shifted = picture(rain, projection=glm.translate((0.5, -1.5, 0)) * PROJECTION)
    assert_alike(usual[:90, :-160], shifted[270:, 160:])
    assert state_of(rain) == before


def test_what_reaches_into_the_view_by_any_side_is_drawn():
    rain = in_the_air(exposure=0.05)
    half = np.array(glhost.SIZE) * 2 / FOCAL_PIXELS
    edges = {(1, 0): np.s_[:, -4:], (-1, 0): np.s_[:, :4], (0, 1): np.s_[:4], (0, -1): np.s_[-4:]}
    for outward, edge in edges.items():
        for beyond, radius, speed, rain.magnify in ((0.4, 0.002, 12, 2), (0.15, 0.003, 0, 100)):
            rain.clear()
            rain.add_drop((*(half + beyond) * outward, -4), radius, (*np.multiply(outward, speed), 0))
            assert changed(picture(rain, AHEAD))[edge].any()

    # One that has passed the eye, and one that has just come from behind it.
    rain.magnify = 2
    for z, speed in ((0.2, 14), (-0.5, -14)):
        rain.clear()
        rain.add_drop((0.1, 0, z), 0.002, (0, 0, speed))
        (columns,) = changed(picture(rain, AHEAD)).any(axis=0).nonzero()
        assert columns.min() > 320 + 0.1 / 0.5 * FOCAL_PIXELS - 30 and columns.max() == 639


def test_a_streak_follows_a_climbing_camera_outlasts_a_pause_and_has_a_longest_length():
    def metres_upward():
        """Its ends are faint, so this is twice the height of its middle."""
        light = picture(rain, looking((0, 0, -1), (0, 4, 0)), backdrop=0).sum(axis=(1, 2))
        return 2 * np.average(179.5 - np.arange(360), weights=light) * 4 / FOCAL_PIXELS

    rain = in_the_air(exposure=0.02)
    for y in (0, 2, 4):
        rain.update(0.1, eye=(0, y, 0))
    rain.add_drop((0, 4, -4), 0.004)
    rain.update(0, eye=(0, 4, 0))
    assert metres_upward() == pytest.approx(0.4, abs=0.03)
    rain.exposure = 0.2
    assert metres_upward() == pytest.approx(0.7, abs=0.03)


def test_a_streak_is_as_wide_level_as_upright_and_adds_as_much_light_at_any_resolution():
    rain, light = in_the_air(exposure=0.02), []
    glhost.framebuffer((1280, 720), GL.GL_RGBA16F)
    for size in ((1280, 720), (640, 360)):
        GL.glViewport(0, 0, *size)
        for velocity in ((9, 0, 0), (0, -9, 0)):
            rain.clear()
            for nth in range(8):
                rain.add_drop((0.213 * nth - 1, 0.213 * nth - 1, -4), 0.002, velocity)
            light.append(picture(rain, AHEAD, backdrop=0).mean())
    assert light[0] > 0 and light == pytest.approx([light[0]] * 4, rel=0.15)


def test_the_largest_of_a_crowd_are_meshes_and_a_near_one_hides_a_far_one():
    rain = WorldRain(0, ground=-100, shape="flattened", magnify=100)
    rain.add_drop((0, 0, -0.05), 0.0001)
    alone = picture(rain, AHEAD)[150:210, 290:350]
    for nth in range(200):
        rain.add_drop((0.0002 * nth - 0.02, 0, -0.25), 0.0001)
    assert np.ptp(alone) > 0.4 and abs(picture(rain, AHEAD)[150:210, 290:350] - alone).max() < 0.01


def test_puddles_lie_round_the_focus_out_to_30_m_and_only_under_open_sky():
    def damp_places(height=400):
        lens = glm.perspective(2 * np.arctan(40 / 400), 16 / 9, 1, 1000)
        view = looking((0, -height / 400, -1e-3), (100, height, -50))
        rows, columns = changed(picture(rain, view, lens, backdrop=1), 1).nonzero()
        return (columns - 320 + 1j * (rows - 180)) * 40 / 180

    rain = WorldRain(0, cubemap=plain(0))
    rain.update(0, focus=(100, 0, -50))
    rain.wetness = 1
    places = damp_places()
    for side in (places.real, -places.real, places.imag, -places.imag):
        assert 21 < side.max() < 30
    assert not len(damp_places(-400))
    rain.roofs = [[(100, 3, -99), (150, 3, -99), (150, 3, 0), (100, 3, 0)]]
    rain.update(0, focus=(100, 0, -50))
    assert -5 < damp_places().real.max() < 0.5


def test_rings_need_wet_ground_and_a_cabin_hides_both_ring_and_crown():
    def marks(wetness, seconds, **options):
        for name, value in ({"puddles": True, "cabins": ()} | options).items():
            setattr(rain, name, value)
        rain.clear()
        rain.wetness = wetness
        calm = picture(rain, view)
        rain.add_drop((0, 0.001, 0), 0.00049, (0, -5, 0))  # too small to splash
        run(rain, seconds, 100).wetness = wetness
        return abs(picture(rain, view) - calm).max() > 0.012

    rain, view = WorldRain(0), looking((0, -0.5, -1), (0, 0.05, 0.1))
    crown, ring, cabin = 0.02, 0.05, [(glm.mat4(), (-1, -0.1, -1), (1, 1, 1))]
    assert marks(1, ring) and marks(0, crown) and marks(1, crown, puddles=False)
    assert not marks(0, ring) and not marks(1, ring, puddles=False)
    assert not marks(1, ring, cabins=cabin) and not marks(1, crown, cabins=cabin)


def test_a_streak_that_has_come_through_a_cabin_is_hidden():
    rain = in_the_air(exposure=0.05, cabins=[(glm.translate((0, 0, -4)), (-0.1,) * 3, (0.1,) * 3)])
    for way in np.vstack([np.eye(3), -np.eye(3)]):
        for speed, shows in ((12, False), (2, True), (-12, True)):
            rain.clear()
            rain.add_drop(0.4 * way - (0, 0, 4), 0.004, speed * way)
            assert changed(picture(rain, AHEAD)).any() == shows
