"""Water shows the sky beyond the frame. Unless a test names one, it runs on both renderers."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import LensRain

from .. import scenes
from ..rains import run, still, wet

LEVEL = 1 / 255
IN_THE_DROP = scenes.distance(0.5, 0.5) < 0.1


def hedges():
    """By day, with no sky in view: leaves above, and a dark road below."""
    x, y = scenes.places()
    leaves = (1 + 0.4 * np.sin(40 * x) * np.sin(31 * y))[..., None] * (0.25, 0.36, 0.18)
    return np.where(y[..., None] < 0.6, leaves, 0.33).astype(np.float32)


def one_drop(**changes):
    return still((0.5, 0.5, 0.1), name="top_down", variety=0, **changes)


def highlight(picture, scene):
    """Where the added light lies, from the drop's centre, as x + iy in frame heights."""
    x, y = scenes.places()
    added = (picture - scene).mean(axis=2).clip(0)
    return (added * ((x - 0.5) * 16 / 9 + 1j * (y - 0.5))).sum() / added.sum()


@pytest.mark.parametrize("name", ["third_person", "bike_mounted"])
def test_blurred_drops_glow_with_no_sky_in_the_frame(rained_on, name):
    """Two pairs of wet and dry photographs gain 24 and 29 levels under water."""
    scene = hedges()
    change = (rained_on(scene, wet(name, speed=30)) - scene).mean(axis=2)
    assert 10 < change[abs(change) > 6 * LEVEL].mean() * 255 < 40


@pytest.mark.parametrize("name", ["third_person", "bike_mounted"])
def test_pale_pavement_stays_pale(rained_on, name):
    scene = hedges()
    scene[180:] = 0.72
    pavement = rained_on(scene, wet(name, speed=30))[250:].mean(axis=2)
    assert np.percentile(pavement, 2) > 0.8 * np.median(pavement)


def test_the_estimated_sky_is_pale_by_day_and_has_no_floor_at_night(rained_on):
    def brightest(level):
        picture = rained_on(scenes.plain(level * np.array([0.6, 1, 0.5])), one_drop())
        return picture.reshape(-1, 3)[picture.sum(axis=2).argmax()]

    day, night = brightest(0.45), brightest(0.1)
    assert day.min() > 0.6 and day.min() > 0.8 * day.max()
    assert 0.1 < night.max() < 0.2
    assert brightest(0).max() == 0


def test_the_estimate_has_no_step_from_night_to_day(rained_on):
    rain, levels = one_drop(), np.arange(0.04, 0.5, 0.02)
    steps = np.diff([rained_on(scenes.plain(level), rain).max() for level in levels])
    assert steps.min() >= 0 and steps.max() < 0.1


def test_a_given_sky_is_what_the_drop_shows_and_black_adds_no_light(rained_on):
    scene, rain = scenes.plain(0.1), one_drop(crescent=1, opacity=1, rim=0)
    rain.sky = (0.9, 0.5, 0.2)
    added = scenes.linear(rained_on(scene, rain)).max(axis=(0, 1)) - scenes.linear(scene[0, 0])
    contrast = scenes.linear(np.array(rain.sky)) - scenes.linear(scene[0, 0])
    assert added[0] > 0.4 * contrast[0]
    assert added / added[0] == pytest.approx(contrast / contrast[0], abs=0.02)
    rain.sky = (0, 0, 0)
    assert (rained_on(scene, rain) - scene).max() < 2 * LEVEL


def test_with_no_crescent_water_shows_only_the_frame(rained_on):
    scene, rain = scenes.plain(0.4), one_drop(crescent=0, rim=0)
    rain.sky = (3, 0, 0)
    assert abs(rained_on(scene, rain) - scene).max() < 2 * LEVEL


@pytest.mark.parametrize("roll", [0, 50, 180])
def test_the_sky_lies_in_the_side_of_a_drop_that_is_lowest_in_the_world(rained_on, roll):
    scene, rain = scenes.plain(0.4, (640, 360)), one_drop()
    view = glm.rotate(glm.radians(roll), glm.vec3(0, 0, 1))
    rain.update(0, view=view)
    down = view * glm.vec4(0, -1, 0, 0)
    turn = np.angle(highlight(rained_on(scene, rain), scene) / complex(down.x, -down.y), deg=True)
    assert abs(turn) < 15


def test_a_camera_that_looks_down_sees_less_sky(rained_on):
    def added(pitch):
        rain = still((0.5, 0.3, 0.1), name="cockpit", glass=(), variety=0)
        rain.update(0, view=glm.rotate(glm.radians(-pitch), glm.vec3(1, 0, 0)))
        return (rained_on(scenes.plain(0.4), rain) - 0.4).clip(0).sum()

    assert added(0) > added(-25) and added(0) > 1.3 * added(-70)


def test_a_blurred_drop_is_brighter_high_in_the_frame_than_low_in_it(rained_on):
    """With so little refraction, neither looks past the frame's edge."""

    def added(y):
        rain = still((0.5, y, 0.012), name="third_person", defocus=0.012, refraction=0.8, rim=0, slant=0)
        return (scenes.linear(rained_on(scenes.plain(0.4), rain)) - scenes.linear(0.4)).sum()

    assert added(0.2) > 1.3 * added(0.8) > 0


def test_the_sky_fades_under_a_roof_and_a_rewind_brings_it_back(rained_on):
    def light():
        return rained_on(scenes.plain(0.4), rain)[IN_THE_DROP].max()

    rain = one_drop(slide_radius=0, evaporation=0)
    run(rain, 0.2)
    snapshot, frames = rain.snapshot(), [light()]
    for _ in range(18):
        rain.update(1 / 30, sheltered=True)
        frames.append(light())
    assert frames[-1] < 0.45 < 0.7 < frames[0]
    assert abs(np.diff(frames)).max() < 0.25 * (frames[0] - frames[-1])
    rain.restore(snapshot)
    assert light() == frames[0]


def test_a_roof_dims_a_given_sky_in_drops_and_mist_over_half_a_second(rained_on):
    def after(seconds, sky, sheltered):
        rain.restore(start)
        rain.sky = sky
        rain.update(seconds, sheltered=sheltered)
        return rained_on(scenes.plain(0.1), rain)

    rain, sky = one_drop(mist=0.5, spray_rate=0, speck_rate=0, run_speed=0), np.array([1.0, 0.8, 0.5])
    run(rain, 0.5, spray=1)
    start = rain.snapshot()
    for seconds, share in ((0.25, 0.56), (0.5, 0.12)):
        in_the_open = after(seconds, scenes.stored(share * scenes.linear(sky)), sheltered=False)
        assert in_the_open.max() > 0.2
        assert abs(after(seconds, sky, sheltered=True) - in_the_open).max() < 2.01 * LEVEL


def test_looking_straight_up_or_down_the_sky_lies_beyond_the_top_of_the_frame(rained_on):
    scene, rain = scenes.plain(0.4), one_drop()
    for pitch in (-90, 90):
        rain.update(0, view=glm.rotate(glm.radians(pitch), glm.vec3(1, 0, 0)))
        offset = highlight(rained_on(scene, rain), scene)
        assert offset.imag > 0.02 and abs(offset.real) < 0.2 * offset.imag


def test_top_down_has_a_highlight_on_every_drop_and_is_clear_in_the_middle(rained_on):
    places = [(x, y) for x in (0.06, 0.5, 0.94) for y in (0.25, 0.5, 0.93)]
    scene = scenes.plain((0.2, 0.5, 0.2))
    scene[:, 213:426] = 0.33
    picture = rained_on(scene, still(*((x, y, 0.03) for x, y in places), name="top_down"))
    for x, y in places:
        change, distance = picture - scene, scenes.distance(x, y)
        assert change[distance < 0.035].min(axis=1).max() > 0.15
        assert abs(change[distance < 0.006]).max() < 0.06


@pytest.mark.parametrize(
    "sky", [(1, -0.1, 1), (1, np.nan, 1), (np.inf, 0, 0), (1, 1), (1, 1, 1, 1), "blue", 0.5, (1e9, 0, 0)]
)
def test_a_bad_sky_is_refused_by_name_and_changes_nothing(sky):
    rain = LensRain(sky=(0.5, 0.6, 2))
    with pytest.raises((TypeError, ValueError), match=r"^sky must"):
        rain.sky = sky
    assert rain.sky == (0.5, 0.6, 2)
