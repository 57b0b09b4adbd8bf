"""From one frame to the next nothing jumps: not at a step, nor where the way of drawing changes."""

import numpy as np
import pytest

from lensrain import LensRain

from .. import glhost, glspy, scenes
from ..rains import profile, run, wet

SCENE = scenes.road()


def changes(draw, rain, frames, dt, **conditions):
    """The mean change of the picture in each frame, in 8-bit levels."""
    pictures = []
    for _ in range(frames):
        rain.update(dt, **conditions)
        pictures.append(draw(SCENE, rain))
    return abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3)) * 255


def test_the_film_moves_between_steps(rained_on):
    rain = LensRain(profile("cockpit", rate=0, speck_rate=0, film=0.8), seed=1, intensity=4)
    run(rain, 2, speed=60)
    each = changes(rained_on, rain, 17, 1 / 240)
    assert 0.02 < each.max() < 2 * np.median(each)


@pytest.mark.usefixtures("gl")
def test_mist_fades_in_at_a_quality_that_leaves_faint_mist_out():
    rain = LensRain(profile(rate=0, speck_rate=0, spray_rate=0, mist=0.5), quality="medium")
    each = changes(glhost.rained_on, rain, 30, 1 / 15, spray=1)
    assert 0 < each.max() < 0.2 * each.sum()


@pytest.mark.usefixtures("gl")
def test_a_held_zoom_does_not_flicker_between_separate_drops_and_a_crowd():
    glhost.framebuffer((1280, 720))
    rain, switches = wet("tv_replay", fov_deg=16), []
    with glspy.recording() as calls:
        for _ in range(100):
            calls.clear()
            run(rain, 0.2, fps=5)
            rain.draw()
            switches.append("Clear" in calls)  # Only a crowd's map is cleared whole.
    assert any(switches) and np.count_nonzero(np.diff(switches)) <= 1


def test_the_smear_of_fast_drops_does_not_jump_at_a_step(rained_on):
    rain = wet("bike_mounted", speed=60)
    rain.update(1 / 30 - 1e-5)
    for _ in range(20):
        before = rained_on(SCENE, rain)
        rain.update(2e-5)
        assert (abs(rained_on(SCENE, rain) - before).max(axis=2) > 24 / 255).sum() < 30
        rain.update(1 / 30 - 2e-5)
