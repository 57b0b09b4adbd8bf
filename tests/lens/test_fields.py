"""Every profile field moves something the way that its documentation says."""

import numpy as np
import pytest

from lensrain import LensRain
from lensrain.profiles import SPECS

from .. import glhost, scenes
from ..rains import ASPECT, path, profile, run, still
from .test_water import GREY, SILHOUETTE, SMOOTH, TOUCHING, cover

ROAD, RAMPS = scenes.road(), scenes.ramps()
SHADOW = np.where(scenes.places()[1][..., None] < 0.5, scenes.plain(0.8), 0.05)
NO_DROPS = {"rate": 0, "speck_rate": 0, "spray_rate": 0}


def rained(changes, seconds=2, intensity=1, name="third_person", **conditions):
    rain = LensRain(profile(name, **changes), seed=3, intensity=intensity)
    run(rain, seconds, **conditions)
    return rain


def count(**conditions):
    return lambda changes: len(rained(changes, **conditions).drops)


def radii(measure, **fixed):
    return lambda changes: measure(rained({"speck_rate": 0, "merging": 0} | fixed | changes).drops["radius"])


def travel(measure, drop=(0.7, 0.4, 0.04), speed=0, **fixed):
    return lambda changes: measure(path(still(drop, **SMOOTH | fixed | changes), 1.5, speed=speed))


def distance(places):
    return abs(places[-1] - places[0])


def after(seconds, measure, *drops, **fixed):
    def measured(changes):
        rain = still(*drops, **fixed | changes)
        run(rain, seconds)
        return measure(rain)

    return measured


def change_in(scene, rain):
    return abs(glhost.rained_on(scene, rain) - scene)


def seen(measure, scene=RAMPS, drop=(0.3, 0.7, 0.15), **fixed):
    plain = {"opacity": 1, "variety": 0, "slant": 0, "crescent": 0, "rim": 0}
    return lambda changes: measure(glhost.rained_on(scene, still(drop, **plain | fixed | changes)))


def length(rain):
    return cover(glhost.rained_on, rain).any(axis=1).sum()


def landing_overshoot(changes):
    rain = LensRain(profile("tv_replay", merging=0, **changes), seed=1)
    sizes = [radius for _ in range(90) for radius in run(rain, 1 / 60, 60)["radius"][:1]]
    return max(sizes) / sizes[-1]


def swerve(changes):
    rain = still((0.5, 0.3, 0.04), **SMOOTH | changes)
    for frame in range(40):
        view = np.eye(4)
        view[:3, 3] = 6 * (frame / 30) ** 2, -1, 0
        rain.update(1 / 30, view=view)
    return rain.drops["x"][0]


def drawn_to_a_track(changes):
    rain = still((0.5, 0.05, 0.03), **SMOOTH | {"slide_radius": 0.015, "run_speed": 0.2} | changes)
    run(rain, 2)
    rain.add_drop(0.5 + 0.03 / ASPECT, 0.2, 0.02)
    return -path(rain, 1.5, drop=1)[-1].real


def splashed(changes, seconds=0.1):
    rain = still(**changes)
    rain.splash()
    run(rain, seconds)
    return change_in(ROAD, rain).sum()


def wiped(seconds, **fixed):
    def measured(changes):
        rain = still(*((0.3, y / 20, 0.012) for y in range(20)), **fixed | changes)
        rain.wipe()
        run(rain, seconds)
        return change_in(SHADOW, rain).sum()

    return measured


def zoomed(measure):
    def measured(changes):
        rain = still((0.2, 0.5, 0.03), **SILHOUETTE | {"defocus": 0.01} | changes)
        rain.update(0, fov_deg=25)
        return measure(rain)

    return measured


def outline_raggedness(rain):
    rows, columns = cover(glhost.rained_on, rain).nonzero()
    return np.hypot(rows - rows.mean(), columns - columns.mean()).max() ** 2 / len(rows)


def soft_pixels(rain):
    scene = scenes.plain(0.0)
    scene[scenes.distance(0.5, 0.5) < 0.12] = 1
    edge = glhost.rained_on(scene, rain)[:, :250, 0]
    return ((edge > 0.1 * edge.max()) & (edge < 0.9 * edge.max())).sum()


def neck(changes):
    rain = still(*TOUCHING, slant=0, variety=0, crescent=0, rim=1, **changes)
    return glhost.rained_on(GREY, rain)[180, 295:345].min()


RUNNER = (0.2, 0.1, 0.04)
PAIR = (0.2, 0.5, 0.07), (0.25, 0.5, 0.06)
# Each field: two values, and a measure that must be greater for the second.
FIELDS = {
    "rate": (5, 30, count()),
    "radius_min": (0.005, 0.015, radii(np.median)),
    "radius_max": (0.015, 0.06, radii(np.max)),
    "size_skew": (6, 0, radii(np.mean)),
    "speck_rate": (0, 80, count()),
    "speck_radius": (0.003, 0.009, radii(np.mean, rate=0, speck_rate=50)),
    "speck_limit": (50, 500, count(name="cockpit")),
    "headwind": (0, 3, count(speed=40)),
    "spray_rate": (0, 200, count(spray=1)),
    "spread": (0, 0.4, landing_overshoot),
    "glass": ([(0, 0), (0.3, 0), (0, 0.3)], [(0, 0), (1, 0), (0, 1)], count()),
    "slide_radius": (0.06, 0.02, travel(distance)),
    "blow_radius": (0.06, 0.005, travel(distance, speed=70, slide_radius=0)),
    "run_speed": (0.03, 0.1, travel(distance)),
    "airflow_y": (
        1.5,
        -0.5,
        travel(lambda places: places[-1].imag, speed=60, slide_radius=0, run_speed=0.04),
    ),
    "inertia": (0, 1, swerve),
    "stutter": (0, 1, travel(lambda places: abs(np.diff(places[10:])).std(), drop=(0.5, 0.2, 0.032))),
    "stretch": (0, 1.5, after(0.7, length, RUNNER, **SILHOUETTE, **SMOOTH)),
    "lifetime": (1, 6, count(seconds=4)),
    "evaporation": (1, 0, after(1, lambda rain: rain.drops["radius"][0], (0.5, 0.5, 0.003))),
    "merging": (1, 0, after(0.5, lambda rain: len(rain.drops), *PAIR)),
    "lobes": (0, 1, after(3, outline_raggedness, *PAIR, **SILHOUETTE | {"variety": 1, "slide_radius": 0})),
    "shrink": (1, 0, after(0.75, lambda rain: rain.drops["radius"][0], (0.5, 0.5, 0.01), lifetime=1.15)),
    "rivulets": (0, 1, after(0.9, length, RUNNER, **SILHOUETTE, **SMOOTH)),
    "beads": (0, 1, after(1, lambda rain: len(rain.drops), RUNNER, name="cockpit", glass=())),
    "tracks": (0, 1, drawn_to_a_track),
    "mist": (0.1, 0.5, lambda changes: change_in(SHADOW, rained(NO_DROPS | changes, spray=1)).sum()),
    "veil": (0, 0.2, lambda changes: change_in(SHADOW, rained(NO_DROPS | changes)).sum()),
    "film": (0, 1, lambda changes: change_in(ROAD, rained(NO_DROPS | changes, intensity=4)).sum()),
    "splash": (0.3, 1.5, splashed),
    "wipe_interval": (1.2, 0, count()),
    "wipe_ridge": (0, 1, wiped(0.3, wipe_streaks=0)),
    "wipe_streaks": (0, 0.3, wiped(0.8)),
    "opacity": (0.3, 1, seen(lambda picture: abs(picture - RAMPS).sum())),
    "defocus": (0.002, 0.02, after(0, soft_pixels, (0.2, 0.5, 0.08), **SILHOUETTE)),
    "shutter": (0, 0.1, after(0.7, length, RUNNER, **SILHOUETTE, **SMOOTH)),
    "joining": (0, 1, neck),
    "tint": ((0.4, 1, 1), (0.9, 1, 1), seen(lambda picture: picture[252, 192, 0], GREY)),
    "murk": (0.1, 0.9, seen(lambda picture: -np.ptp(picture[232:272, 192, 1]))),
    "ripple": (0.2, 2, splashed),
    "bokeh": (
        1,
        6,
        seen(
            lambda picture: picture[180:].max(),
            scenes.night([(0.3, 0.4, 1.0)]),
            (0.3, 0.6, 0.03),
            defocus=0.03,
        ),
    ),
    "refraction": (0.5, 1.5, seen(lambda picture: picture[222, 192, 1] - picture[282, 192, 1])),
    "squeeze": (0, 1, seen(lambda picture: picture[252, 162, 0] - picture[252, 222, 0])),
    "evenness": (0, 1, seen(lambda picture: picture[237, 192, 1] - picture[267, 192, 1])),
    "pull": (0, 0.8, seen(lambda picture: picture[252, 192, 0])),
    "sky_bias": (0, 1, seen(lambda picture: -picture[252, 192, 1], pull=0.3)),
    "rim": (0.2, 1, seen(lambda picture: -picture.min(), GREY)),
    "rim_width": (0.2, 1, seen(lambda picture: (GREY - picture).sum(), GREY, rim=1)),
    "crescent": (
        0,
        1,
        seen(lambda picture: picture[290:305, 192].mean() - picture[200:215, 192].mean(), GREY),
    ),
    "slant": (
        0,
        1,
        seen(lambda picture: abs(picture[:, 142:192].sum() - picture[:, 192:242].sum()), GREY, rim=1),
    ),
    "variety": (0, 1, after(0, outline_raggedness, (0.2, 0.5, 1e-9), (0.2, 0.5, 0.1), **SILHOUETTE)),
    "zoom_size": (0, 1, zoomed(lambda rain: rain.drops["radius"][0])),
    "zoom_blur": (0, 1, zoomed(soft_pixels)),
}


def test_no_field_is_left_out():
    assert {*FIELDS, "textures"} == set(SPECS)  # test_own_atlas.py has that one.


@pytest.mark.parametrize("field", FIELDS)
def test_a_field_does_what_it_says(gl, field):
    less, more, measure = FIELDS[field]
    first, second = measure({field: less}), measure({field: more})
    assert second - first > 0.02 * max(abs(first), abs(second))
