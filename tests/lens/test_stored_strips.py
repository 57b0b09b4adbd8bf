"""Short stories on the lens, each against a stored strip of its frames.

A story drives several features at once, and yields each scene that the rain is to be drawn over.
"""

import numpy as np
import pygame
import pytest
from pyglm import glm

from lensrain import LensRain, Wiper

from .. import glhost, scenes, surfaces
from ..rains import profile, run, wet

SCREEN = [(0.1, 0.95), (0.2, 0.15), (0.6, 0.05), (0.95, 0.4), (0.85, 0.95)]
AMBER, RED, WHITE = (1, 0.7, 0.3), (1, 0.1, 0.1), (1, 1, 1)


@pytest.fixture(params=["gl", "surface"])
def in_split_screen(request):
    """Draws into a part of a larger frame, which must make no difference to the picture."""
    if request.param == "gl":
        request.getfixturevalue("gl")
        glhost.inset_viewport()
        return glhost.rained_on

    def on_a_subsurface(scene, rain):
        part = pygame.Surface(glhost.LARGER, 0, 32).subsurface(glhost.INSET)
        part.blit(surfaces.surface_of(scene), (0, 0))
        rain.draw(part)
        return surfaces.picture_of(part)

    return on_a_subsurface


def dusk(*lamps):
    return np.maximum(scenes.night(lamps), 0.25 * scenes.road())


def leaning_through_a_bend():
    rain = wet("cockpit", speed=10)
    rain.wind, rain.sky = (6, 1, -3), (0.9, 0.7, 0.6)
    for frame in range(45):
        bend, lean = glm.rotate(0.012 * frame, (0, 1, 0)), glm.rotate(0.012 * frame, (0.4, 0, 1))
        rain.update(1 / 50, view=glm.inverse(bend * glm.translate((-50, 0, 0)) * lean), fov_deg=75)
        if frame in (20, 44):
            yield rain, scenes.road()


def wiping_a_windscreen():
    rain = LensRain(profile("cockpit", wipe_streaks=0.5), seed=2, intensity=2.5)
    rain.glass = SCREEN
    rain.wipers = [Wiper((0.5, 0.95), (0.85, 0.9), (0.2, 0.7))]
    run(rain, 1.5, speed=25, spray=1)
    rain.wipe()
    for seconds in (0.37, 0.6):
        rain.update(seconds)
        yield rain, scenes.road()


def muddy():
    mud = profile(tint=(0.6, 0.45, 0.3), murk=0.5, defocus=0.003, radius_max=0.08, slant=0.7, shutter=0.03)
    rain = LensRain(mud, seed=3)
    run(rain, 0.6, speed=70, spray=0.7)
    rain.splash(0.7)
    for seconds in (0.21, 1.1):
        rain.update(seconds)
        yield rain, scenes.road()


def out_of_spray_into_a_tunnel():
    rain = LensRain("bike_mounted", seed=4, intensity=3)
    run(rain, 1, fps=24, speed=75, spray=1)
    yield rain, scenes.road()
    rain.lamps = [(0.2, 0.2, 3, 2, 1), (1.1, 0.3, 1, 2, 4), (0.6, 0.6, 2, 0.2, 0.2)]
    run(rain, 0.7, fps=47, speed=30, sheltered=True)
    yield rain, dusk()


def cutting_and_zooming():
    rain = wet("third_person", speed=50)
    rain.cut("tv_replay")
    for fov_deg in np.linspace(30, 9, 20):
        rain.update(1 / 45, speed=0, fov_deg=fov_deg)
    yield rain, dusk((0.25, 0.3, AMBER), (0.7, 0.6, RED))
    rain.cut("cockpit")
    rain.update(1 / 45, speed=45, fov_deg=50, spray=0.5)
    yield rain, dusk((0.8, 0.25, WHITE), (0.4, 0.7, RED))


def under_given_lamps_and_beside_a_hud():
    rain = LensRain(profile(radius_max=0.06, defocus=0.02, crescent=0.4, pull=0.6, sky_bias=0.7), seed=6)
    rain.lamps = [(0.15, 0.3, 30, 20, 10), (-0.1, 0.5, 10, 20, 40), (0.7, 0.75, 20, 2, 2)]
    run(rain, 0.8, speed=40, spray=0.4)
    yield rain, dusk()
    rain.lamps = None
    scene = dusk((0.5, 0.3, WHITE), (0.55, 0.32, AMBER), (0.97, 0.55, RED))
    scene[20:32, 30:200] = scene[280:330, 40:90] = scene[100:250, 500:506] = 1
    yield rain, scene


def a_crowd_of_discs_on_a_windscreen():
    rain = LensRain(profile("cockpit", defocus=0.012, tint=(1, 0.8, 0.6), bokeh=6), seed=7, intensity=1.5)
    rain.glass, rain.scene_size = SCREEN, (96, 80)
    rain.soak()
    yield rain, dusk((0.3, 0.3, AMBER), (0.65, 0.6, WHITE))


def lowering_the_quality():
    rain = wet("cockpit", seed=5, speed=70, spray=1)
    for quality in ("medium", "low"):
        rain.quality = quality
        rain.update(1 / 70, spray=1)
        yield rain, 2 * dusk((0.7, 0.3, AMBER)).clip(0, 0.5)


@pytest.mark.parametrize(
    "story",
    [
        leaning_through_a_bend,
        wiping_a_windscreen,
        muddy,
        out_of_spray_into_a_tunnel,
        cutting_and_zooming,
        under_given_lamps_and_beside_a_hud,
        a_crowd_of_discs_on_a_windscreen,
        lowering_the_quality,
    ],
)
def test_a_story_looks_as_stored(in_split_screen, story, assert_as_stored):
    assert_as_stored(*(in_split_screen(scene, rain) for rain, scene in story()))
