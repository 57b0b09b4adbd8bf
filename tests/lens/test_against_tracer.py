"""The pass against a ray tracer. `pytest -s` prints the figures that the docs state."""

import dataclasses

import numpy as np
import pytest

from lensrain import LensRain, Profile

from .. import glhost, scenes, tracer

SIZE = (1280, 720)
SKY = 1.5  # Overcast, the zenith is three times as bright as the horizon, which this scene has at about 0.5.
TRUE = {"refraction": 1, "evenness": 0, "pull": 0, "rim": 1, "rim_width": 1, "slant": 1}
TRUE |= {"opacity": 1, "crescent": 0, "bokeh": 0}


def scattered_drops():
    """Forty drops of radius 0.008 to 0.06, one in each cell of a grid over the whole frame."""
    rng = np.random.default_rng(4)
    cells = [((column + 0.5) / 8, (row + 0.5) / 5) for column in range(8) for row in range(5)]
    return [
        (x + rng.uniform(-0.02, 0.02), y + rng.uniform(-0.03, 0.03), 0.008 * 7.5 ** rng.random())
        for x, y in cells
    ]


def test_the_tracer_bends_light_as_snells_law_says():
    rho = np.array([0.1, 0.3, 0.5, 0.7, 0.8])
    ray, carried = tracer.through_drop(np.column_stack([rho, 0 * rho]), np.zeros((5, 2)), 1.0)
    assert np.degrees(np.arcsin(-ray[:, 0])) == pytest.approx([1.66, 5.20, 9.60, 16.59, 23.59], abs=0.02)
    assert carried == pytest.approx([0.980, 0.979, 0.977, 0.959, 0.893], abs=0.002)


@pytest.mark.parametrize(
    ("changes", "sky", "limit"),
    [
        ({}, SKY, 0.65),
        (TRUE | {"crescent": 1}, SKY, 0.5),
        (TRUE, None, 0.4),
        (TRUE | {"defocus": 0.017}, None, 0.4),
    ],
    ids=["stock third_person", "true optics under a sky", "true optics", "true optics, blurred"],
)
def test_the_pass_removes_most_of_the_dry_pictures_error(changes, sky, limit):
    """The pass is not told the sky: it estimates it."""
    scene, drops = scenes.road(SIZE), scattered_drops()
    profile = dataclasses.replace(Profile.load("third_person"), variety=0, **changes)
    with glhost.window(SIZE), LensRain(profile, intensity=0) as rain:
        for drop in drops:
            rain.add_drop(*drop)
        drawn = glhost.rained_on(scene, rain)
    traced = tracer.trace(scenes.linear(scene), drops, profile.defocus, samples=48, sky=sky)
    truth = scenes.stored(traced).clip(0, 1)
    error, dry_error = (np.abs(picture - truth).mean() for picture in (drawn, scene))
    print(f"{changes}: {error * 255:.3f} / {dry_error * 255:.3f} = {error / dry_error:.3f}")
    assert error <= limit * dry_error
