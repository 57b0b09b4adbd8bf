"""The outlines of drops and rivulets, measured in pixels."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

import lensrain

from .. import glhost, scenes
from ..rains import run, still

# With these settings all water shows the frame's centre.
SILHOUETTE = {"name": "cockpit", "glass": (), "refraction": 0, "pull": 1, "rim": 0, "crescent": 0, "bokeh": 0}
NO_RAIN = {"rate": 0, "speck_radius": 0.0005, "veil": 0}


def water(rain):
    """How much water each pixel of the frame's left third shows."""
    scene = scenes.plain(0.0)
    scene[scenes.distance(0.5, 0.5) < 0.12] = 1
    return glhost.rained_on(scene, rain)[:, :213, 0]


def bluntness(mask):
    """The least share of water near any wet pixel: a half on a straight edge, and less at a point."""
    mask = np.pad(mask, 40)
    blur = ImageFilter.GaussianBlur(float(np.sqrt(mask.sum() / np.pi)) / 4)
    return np.asarray(Image.fromarray(mask.astype(np.uint8) * 255).filter(blur))[mask].min() / 255


def test_no_stock_shape_comes_to_a_point():
    sheet = np.asarray(Image.open(Path(lensrain.__file__).parent / "content" / "droplets.png"))[..., 3] > 127
    cells = sheet.reshape(5, 128, 6, 128).swapaxes(1, 2).reshape(30, 128, 128)
    assert min(map(bluntness, cells)) > 0.4


@pytest.mark.parametrize("radius", [0.026, 0.032])
def test_a_runner_leaves_a_ragged_wandering_channel_over_half_its_width_with_a_blunt_end(gl, radius):
    rain = still((0.17, 0.15, radius), **SILHOUETTE, beads=0)
    while run(rain, 0.1)["y"][0] < 0.6:
        pass
    wet = water(rain) > 0.3
    wet = wet[wet.any(axis=1)]
    widths, middles = wet.sum(axis=1), (wet * np.arange(213)).sum(axis=1) / wet.sum(axis=1)
    runner, channel = widths[-30:].max(), widths[8:-30]
    assert np.median(channel) > 0.55 * runner
    assert channel.max() > 1.15 * channel.min()
    assert np.ptp(middles - np.linspace(middles[0], middles[-1], len(middles))) > 4
    assert widths[4] > 0.7 * np.median(channel)  # A few rows down, since its end may slant.


@pytest.mark.parametrize(("intensity", "lingers"), [(0.2, True), (1, False)])
def test_a_channel_lingers_in_drizzle(gl, intensity, lingers):
    rain = still((0.17, 0.15, 0.026), **SILHOUETTE, **NO_RAIN, beads=0)
    rain.intensity = intensity
    run(rain, 11, fps=2)
    assert (((water(rain) > 0.3)[70:200].sum(axis=1) > 5).mean() > 0.5) == lingers


def test_a_merged_drop_changes_its_outline_by_degrees(gl):
    """Pictures on the two sides of each step are the same, as it grows a lobe and then starts to run."""
    rain = still((0.15, 0.3, 0.07), (0.21, 0.33, 0.055), **SILHOUETTE, slide_radius=0, shutter=0, beads=0)
    rain.update(1 / 30 - 1e-5)
    for step in range(16):
        before = water(rain)
        rain.update(2e-5, speed=40 * (step > 8))
        assert (abs(water(rain) - before) > 0.2).sum() < 30
        rain.update(1 / 30 - 2e-5)
    assert len(rain.drops) == 1
