"""Where Pane.from_mesh stands its wipers."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import Pane

from .cars import area, quad, sheet, soup
from .panes import RAKED, visor

SLOPE = RAKED[3] - RAKED[0]
HEIGHT = np.linalg.norm(SLOPE)
# Across RAKED to the driver's right, up it, and out of its wet side.
AXES = np.array([(1, 0, 0), SLOPE / HEIGHT, np.cross(SLOPE / HEIGHT, (1, 0, 0))])
MESHES = {
    "metres": (np.eye(3), 1),
    "facing +z": (np.diag([-1, 1, -1]), 1),
    "z up, in centimetres": (np.array([(0, 0, -1), (-1, 0, 0), (0, 1, 0)]), 100),
}


def blades(count, turn, metre):
    """For each wiper, parked and swept, its two ends: in metres along AXES from the lower left corner."""
    axes = {"forward": turn @ (0, 0, -1), "up": turn @ (0, 1, 0), "metre": metre}
    (pane,) = Pane.from_mesh(*soup(metre * quad(*RAKED) @ turn.T), wipers=count, **axes)
    ends = np.array([[wiper.blade for wiper.phase in (0, 1)] for wiper in pane.wipers])
    return (ends @ turn / metre - RAKED[0]) @ AXES.T


def degrees(ends):
    across, up, _ = (ends[1] - ends[0]).T
    return np.degrees(np.arctan2(up, across))


@pytest.mark.parametrize("mesh", MESHES)
def test_two_wipers_stand_just_outside_the_glass_park_right_and_swing_past_upright(mesh):
    left, right = both = blades(2, *MESHES[mesh])
    assert both[..., 2] == pytest.approx(0.004, abs=0.0005)
    assert left[0, 0, 0] < 0.7 < right[0, 0, 0]
    assert (both[..., :2] > 0).all() and (both[..., :2] < (1.4, HEIGHT)).all()
    for parked, swept in both:
        assert abs(degrees(parked)) < 10 and 90 < degrees(swept) < 110
    assert right[0, 1, 0] > 1.35 and left[1, 1, 1] > 0.75 * HEIGHT


def test_one_wiper_sweeps_from_the_middle_to_both_sides():
    (wiper,) = Pane.from_mesh(*soup(quad(*RAKED)), wipers=1)[0].wipers
    parked, wiper.phase = wiper.blade, 1
    assert parked[1, 0] > 0.65 and wiper.blade[1, 0] < -0.6
    pivot = glm.vec3(*RAKED[:2].mean(axis=0))
    assert glm.distance(wiper.matrix * pivot, pivot) < 0.04


def test_a_wiper_on_a_low_windscreen_reaches_its_top_and_no_further():
    low = quad((-1, 0, -1), (1, 0, -1), (1, 0.3, -1), (-1, 0.3, -1))
    (wiper,) = Pane.from_mesh(*soup(low), wipers=1)[0].wipers
    assert 0.28 < max(wiper.blade[1, 1] for wiper.phase in np.linspace(0, 1, 21)) < 0.3


def test_glass_that_wraps_round_the_cabin_is_wiped_only_in_front():
    for wiper in Pane.from_mesh(*soup(sheet(visor, 24, 1)), wipers=2)[0].wipers:
        assert all(wiper.blade[:, 2].max() < -0.15 for wiper.phase in (0, 1))


@pytest.mark.parametrize(
    ("bar", "width", "ahead", "wipers", "joined"),
    [
        (0.06, 0.6, 0, 2, True),
        (0.06, 0.6, 0, 0, False),
        (0.3, 0.6, 0, 2, False),
        (0.06, 0.3, 0, 2, False),
        (0.06, 0.6, 0.5, 2, False),
    ],
    ids=["halves", "no wipers", "far apart", "unlike", "out of line"],
)
def test_only_the_halves_of_a_wiped_windscreen_become_one_pane(bar, width, ahead, wipers, joined):
    one = quad((0, 0, -1), (0.62, 0, -1), (0.62, 0.5, -1), (0, 0.5, -1))
    other = one * (-width / 0.62, 1, 1) - (bar, ahead, 0)
    panes = Pane.from_mesh(*soup(one, other), inside=(0, 0, 0), wipers=wipers)
    expected = [area(one) + area(other)] if joined else [area(one), area(other)]
    assert [area(pane._corners) for pane in panes] == pytest.approx(expected)
