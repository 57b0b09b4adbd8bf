"""The Surface renderer against OpenGL's, one effect at a time."""

import numpy as np
import pytest

from lensrain import LensRain

from .. import glhost, scenes, surfaces
from ..rains import STOCK, profile, run, wet

# Smooth, so that the two small copies agree, and what differs is the effect.
X, Y = scenes.places()
SCENE = np.round(128 + 100 * np.sin(np.dstack([9 * X, 8 * Y, 7 * X - 6 * Y]))) / 255
PLAIN = {
    "glass": (),
    "refraction": 1,
    "pull": 0,
    "evenness": 0,
    "rim": 0,
    "crescent": 0,
    "variety": 0,
    "defocus": 0.002,
    "stretch": 0,
    "shutter": 0,
    "rivulets": 0,
    "beads": 0,
    "merging": 0,
    "bokeh": 0,
    "slide_radius": 0.05,
}
DROPS = [(0.2, 0.3, 0.08), (0.5, 0.4, 0.12), (0.75, 0.2, 0.06), (0.35, 0.75, 0.04), (0.8, 0.6, 0.03)]
EFFECTS = {
    "refraction": 2,
    "squeeze": 1,
    "evenness": 1,
    "pull": 0.8,
    "opacity": 0.5,
    "rim": 1,
    "crescent": 1,
    "slant": 1,
    "variety": 1,
    "stretch": 1.5,
    "shutter": 0.1,
    "glass": [(0.3, 0.1), (0.9, 0.2), (0.6, 0.9)],
}


def pictures(rain):
    return np.array([renderer.rained_on(SCENE, rain) for renderer in (glhost, surfaces)])


def runners(**changes):
    rain = LensRain(profile("cockpit", **PLAIN | changes), intensity=0, seed=1)
    for drop in DROPS:
        rain.add_drop(*drop)
    run(rain, 0.7)
    return rain


def assert_agree(changed, allowed):
    """`allowed` is a share of the change that the effect makes. A Surface reads one mip level, not two."""
    with_gl, on_surface = changed
    assert abs(with_gl).max() > 0.1
    # A level of difference is rounding.
    assert np.maximum(abs(with_gl - on_surface) - 1.5 / 255, 0).sum() < allowed * abs(with_gl).sum()


def test_the_small_copy(gl):
    """A Surface takes four pixels for a texel, so the texels that an edge crosses differ."""
    rain, copies = runners(), []
    for renderer in (glhost, surfaces):
        renderer.rained_on(scenes.road(), rain)
        copies.append(rain.stages().scene)
    assert np.percentile(abs(copies[0] - copies[1]), 90) < 2.1 / 255


def test_plain_refraction(gl):
    assert_agree(pictures(runners()) - SCENE, 0.05)


@pytest.mark.parametrize("field", EFFECTS)
def test_an_effect(gl, field):
    assert_agree(pictures(runners(**{field: EFFECTS[field]})) - pictures(runners()), 0.13)


def test_sky_bias(gl):
    assert_agree(pictures(runners(pull=0.5, sky_bias=1)) - pictures(runners(pull=0.5, sky_bias=0)), 0.13)


@pytest.mark.parametrize(
    ("defocus", "change"),
    [(defocus, {field: 0.3}) for defocus in (0.001, 0.012) for field in ("opacity", "bokeh")]
    + [(0.012, {"murk": 0.5})],
    ids=str,
)
def test_a_field_dims_a_lamp_alike(gl, defocus, change):
    def light(**changes):
        rain, night = runners(**{"bokeh": 1, "defocus": defocus} | changes), scenes.night([])
        sums = []
        for rain.lamps in ([(0.45, 0.35, 0.3, 0.3, 0.3)], ()):
            sums.append([host.rained_on(night, rain).sum(dtype=float) for host in (glhost, surfaces)])
        return np.subtract(*sums)

    with_gl, on_surface = light(**change) / light()
    assert with_gl < 0.8 and on_surface == pytest.approx(with_gl, abs=0.15)


def test_defocus(gl):
    """A Surface has only one sample for each blur radius."""
    assert_agree(pictures(runners(defocus=0.02)) - SCENE, 0.1)


def test_rivulets(gl):
    rain = runners(rivulets=1, slide_radius=0.02)
    run(rain, 1.2)  # Until the runners have left.
    assert_agree(pictures(rain) - SCENE, 0.13)


@pytest.mark.parametrize("roll", [0, 0.6], ids=["level", "rolled"])
def test_a_film(gl, roll):
    """Its slopes lie along the glass's axes, and turn with the windscreen."""
    rain = LensRain(profile("cockpit", rate=0, speck_rate=0, film=0.8), intensity=4, seed=1)
    corners = np.array([-0.6 - 0.4j, 0.6 - 0.4j, 0.6 + 0.4j, -0.6 + 0.4j])
    for turned in (corners, corners * np.exp(1j * roll)):
        rain.glass = [(0.5 + corner.real * 9 / 16, 0.5 + corner.imag) for corner in turned]
        run(rain, 1)
    assert_agree(pictures(rain) - SCENE, 0.08)


@pytest.mark.parametrize("night", [False, True], ids=["day", "night"])
@pytest.mark.parametrize("name", STOCK)
def test_a_stock_camera_changes_the_picture_alike(gl, name, night):
    scene = scenes.night([(0.3, 0.3, 1.0), (0.7, 0.55, (1, 0.2, 0.1))]) if night else scenes.road()
    scene, rain = np.round(scene * 255) / 255, wet(name, speed=60, fov_deg=30)
    changes = np.array([renderer.rained_on(scene, rain) - scene for renderer in (glhost, surfaces)])
    blocks = changes.reshape(2, 45, 8, 80, 8, 3).mean(axis=(2, 4)).reshape(2, -1)
    assert np.corrcoef(blocks)[0, 1] > 0.85
    assert abs(blocks[1]).sum() == pytest.approx(abs(blocks[0]).sum(), rel=0.4)


def test_a_muddy_veil_on_a_slanting_windscreen_in_an_upright_frame(gl):
    scene = SCENE[:, 200:401]
    glhost.GL.glViewport(0, 0, 201, 360)
    muddy = profile("cockpit", tint=(0.9, 0.6, 0.3), murk=0.4, rate=0, speck_rate=0, veil=0.5, film=0)
    rain = LensRain(muddy, intensity=4, seed=1, sky=(0.5, 0.7, 1))
    rain.glass = [(0.1, 0.2), (0.8, 0.05), (1, 0.8), (0.3, 0.95)]
    surfaces.rained_on(scene, rain)
    run(rain, 1, 5)
    assert_agree([renderer.rained_on(scene, rain) - scene for renderer in (glhost, surfaces)], 0.08)
