"""Water is drawn where the simulation has it, in a frame of any shape and on a glass that has moved."""

import numpy as np
import pytest

from .. import glhost, scenes, surfaces
from ..glhost import GL
from ..rains import run
from .test_water import SILHOUETTE, SMOOTH

SQUARE = (300, 300)
CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


def outline(turn):
    return [(0.5 + corner.real, 0.5 + corner.imag) for corner in CORNERS * turn]


def cover(rain):
    """How much of each pixel is water, for a SILHOUETTE."""
    scene = scenes.plain(0.0, SQUARE)
    scene[scenes.distance(0.5, 0.5, SQUARE) < 0.1] = 1
    return (glhost.rained_on(scene, rain) - scene)[..., 0].clip(0)


def on_a_windscreen(still, **changes):
    GL.glViewport(0, 0, *SQUARE)
    rain = still(**SILHOUETTE | {"glass": outline(0.45)} | changes)
    rain.glass = outline(0.45)
    rain.draw()
    return rain


def test_a_runner_with_its_smear_and_rivulet_turns_and_grows_with_the_windscreen(still):
    rain = on_a_windscreen(still, shutter=0.1, stretch=1, rivulets=1, stutter=0, beads=0, run_speed=0.4)
    rain.add_drop(0.2, 0.15, 0.05)
    run(rain, 0.9)
    upright = cover(rain)
    assert upright.any(axis=1).sum() > 2 * upright.any(axis=0).sum() > 0
    rain.glass = outline(0.45j)
    assert abs(cover(rain) - np.rot90(upright, -1)).sum() < 0.03 * upright.sum()
    rain.glass = outline(0.3)
    smaller = cover(rain)
    assert smaller.sum() == pytest.approx(upright.sum() * 4 / 9, rel=0.05)
    nose, smaller_nose = ((alpha[150:] > 0.5).nonzero()[0].max() + 1 for alpha in (upright, smaller))
    assert smaller_nose == pytest.approx(nose * 2 / 3, abs=1.5)


def test_a_drop_that_runs_and_fades_is_drawn_as_drops_lists_it_between_steps(still):
    rain = on_a_windscreen(still, **SMOOTH, lifetime=1, shrink=0.6, stretch=0, run_speed=0.4, zoom_size=1)
    rain.add_drop(0.2, 0.15, 0.05)
    for seconds in (0.41, 0.44, 0.07):
        rain.update(seconds, fov_deg=45)
        (drop,), alpha = rain.drops, cover(rain)
        middle = [(alpha * along).sum() / alpha.sum() for along in scenes.places(SQUARE)]
        assert middle == pytest.approx([drop["x"], drop["y"]], abs=0.002)
        assert alpha.mean() == pytest.approx(np.pi * drop["radius"] ** 2 * drop["opacity"], rel=0.06)
    assert drop["opacity"] < 0.7


@pytest.mark.parametrize("host", [glhost, surfaces], ids=["gl", "surface"])
@pytest.mark.parametrize("size", [(200, 360), (640, 200)])
def test_a_drops_view_is_undistorted_or_with_squeeze_has_the_frames_shape(still, host, size):
    GL.glViewport(0, 0, *size)
    x, y = size[0] // 2, size[1] // 2
    for squeeze, shape in ((0, size[1] / size[0]), (1, 1)):
        rain = still((0.5, 0.5, 0.25), squeeze=squeeze, variety=0, crescent=0, rim=0, opacity=1)
        moved = host.rained_on(scenes.ramps(size), rain) - scenes.ramps(size)
        across = moved[y, x - 21, 0] - moved[y, x + 20, 0]
        down = moved[y - 21, x, 1] - moved[y + 20, x, 1]
        assert across / down == pytest.approx(shape, rel=0.15)
