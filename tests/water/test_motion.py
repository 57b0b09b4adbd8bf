"""What moves a drop: gravity, air, and the camera's own motion."""

import math
import warnings

import numpy as np
import pytest
from pyglm import glm

from lensrain import LensRain

from ..rains import ASPECT, path, profile, run, still

SMOOTH = {"stutter": 0, "beads": 0, "evaporation": 0}
LAYOUTS = {
    "glm": lambda view: view,
    "translation in the last column": lambda view: np.array(view.to_list()).T,
    "translation in the last row": lambda view: np.array(view.to_list(), np.float32),
}


def view_at(eye, look=(0, 0, -1), up=(0, 1, 0)):
    return glm.lookAt(glm.vec3(eye), glm.vec3(eye) + glm.vec3(look), glm.vec3(up))


def ride(rain, eye_at, seconds=1, fps=60, speed=None, layout="glm", **aim):
    """How far drop 0 goes while the camera follows `eye_at(time)`."""
    start = rain.drops[0]
    for frame in range(round(seconds * fps) + 1):
        rain.update(1 / fps, speed=speed, view=LAYOUTS[layout](view_at(eye_at(frame / fps), **aim)))
    end = rain.drops[0]
    return complex((end["x"] - start["x"]) * ASPECT, end["y"] - start["y"])


def in_the_wind(x=0.6, **changes):
    return still((x, 0.5, 0.02), slide_radius=0, blow_radius=0.004, **SMOOTH, **changes)


def test_small_drops_are_pinned_and_a_large_one_runs_at_once():
    assert np.ptp(path(still((0.5, 0.3, 0.015), name="cockpit"), 3).imag) == 0
    assert path(still((0.5, 0.3, 0.05), name="cockpit"), 0.3)[-1].imag > 0.31


def test_at_rest_a_drop_slides_slowly_down_and_at_speed_it_runs_outward():
    down = np.diff(path(still((0.7, 0.3, 0.025), **SMOOTH), 1)[[0, -1]])[0]
    assert down.real == pytest.approx(0, abs=1e-6)
    assert 0.01 < down.imag < 0.15
    for x, y in [(0.7, 0.3), (0.3, 0.3), (0.3, 0.7), (0.7, 0.7)]:
        moved = np.diff(path(still((x, y, 0.012), **SMOOTH), 1, speed=80)[[0, -1]])[0]
        assert abs(moved) > 0.04
        assert abs(np.angle(moved / complex((x - 0.5) * ASPECT, y - 0.5))) < 0.3


def test_airflow_grows_with_the_square_of_speed():
    """Drag over the glass's hold goes as radius times speed squared, so that product decides what runs."""

    def smallest_runner(speed):
        radii = np.geomspace(0.002, 0.05, 60)
        rain = still(*((0.9, 0.5, radius) for radius in radii), slide_radius=0, merging=0, tracks=0, **SMOOTH)
        return radii[run(rain, 0.2, speed=speed)["x"] > 0.9].min()

    assert smallest_runner(35) / smallest_runner(70) == pytest.approx(4, rel=0.08)


def test_on_the_windscreen_the_air_drives_water_up_and_outward():
    left, right = (path(still((x, 0.8, 0.02), name="cockpit"), 0.7, speed=75) for x in (0.35, 0.65))
    assert max(left[-1].imag, right[-1].imag) < 0.75
    assert left[-1].real < left[0].real - 0.02
    assert right[-1].real > right[0].real + 0.02


def test_a_runner_goes_in_fits_and_starts():
    def unevenness(stutter):
        steps = abs(np.diff(path(still((0.5, 0.2, 0.028), name="cockpit", stutter=stutter, beads=0), 3)))[8:]
        return steps.std() / steps.mean()

    assert unevenness(0.8) > 0.4
    assert unevenness(0) < 0.05


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("roll", [-0.7, 0.5])
def test_gravity_follows_the_lean(layout, roll):
    # The camera's top leans to the right by `roll`, so the world's down is to its right too.
    rain = still((0.5, 0.4, 0.035), **SMOOTH)
    moved = ride(rain, lambda t: (3, 1, 5), layout=layout, up=(math.sin(roll), math.cos(roll), 0))
    assert math.atan2(moved.real, moved.imag) == pytest.approx(roll, abs=0.02)


def test_a_world_with_z_up_has_its_gravity_there():
    rain = LensRain(profile(**SMOOTH), intensity=0, up=(0, 0, 1))
    rain.add_drop(0.5, 0.4, 0.035)
    moved = ride(rain, lambda t: (3, 1, 5), look=(0, 1, 0), up=(0, 0, 1))
    assert np.angle(moved) == pytest.approx(math.pi / 2, abs=0.01)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_view_alone_gives_the_speed(layout):
    told = ride(in_the_wind(), lambda t: (1, 2, -60 * t), speed=60)
    assert ride(in_the_wind(), lambda t: (1 + 60 * t, 2, 0), layout=layout, look=(1, 0, 0)) == pytest.approx(
        told, rel=0.2
    )
    assert told.real > 0.03


def test_the_layout_is_remembered_while_the_camera_passes_the_origin():
    rain = still((0.5, 0.4, 0.035), inertia=0, **SMOOTH)
    lean = {"up": (math.sin(0.5), math.cos(0.5), 0), "layout": "translation in the last row"}
    assert ride(rain, lambda t: (0, 0, 0.001 * (t == 0)), **lean).real > 0.02


def test_a_camera_that_looks_sideways_has_its_water_blown_across():
    moved = ride(in_the_wind(0.5), lambda t: (1, 2, -60 * t), look=(1, 0, 0))  # It travels to its left.
    assert moved.real > 0.05
    assert abs(moved.imag) < 1e-6


def test_with_both_speed_says_how_fast_and_the_view_which_way():
    assert ride(in_the_wind(0.5), lambda t: (1, 2, -0.5 * t), speed=60, look=(1, 0, 0)).real > 0.05
    assert ride(in_the_wind(0.5), lambda t: (1, 2, -60 * t), speed=0, look=(1, 0, 0)) == 0


@pytest.mark.parametrize("jump", [3, 5000, 1e6])
def test_a_teleport_is_not_a_speed(jump):
    rain = still((0.6, 0.5, 0.015), **SMOOTH)
    assert ride(rain, lambda t: (1, 2, -jump * (t > 0.4))) == 0


def test_reversing_draws_water_gently_inward():
    forward, backward = (
        path(still((0.8, 0.5, 0.04), slide_radius=0, **SMOOTH), 0.5, speed=v) for v in (80, -80)
    )
    assert 0 < backward[0].real - backward[-1].real < (forward[-1].real - forward[0].real) / 2


def test_top_speed_sets_the_games_own_scale():
    def after(top_speed):
        return run(LensRain(seed=2, top_speed=top_speed), 2, speed=0.75 * top_speed)["x"]

    assert after(0.5) == pytest.approx(after(29640))


@pytest.mark.parametrize("inertia", [0, 1])
def test_braking_and_cornering_push_the_water(inertia):
    def nearly_loose():
        return still((0.5, 0.4, 0.021), name="cockpit", blow_radius=0, inertia=inertia, **SMOOTH)

    braking = ride(nearly_loose(), lambda t: (0, 1, -40 * t + 6 * t * t))
    turning_left = ride(nearly_loose(), lambda t: (-6 * t * t, 1, -40 * t))
    assert (braking.imag > 0.01) == (turning_left.real > 0.01) == bool(inertia)


def test_milliseconds_and_radians_each_get_one_warning_that_names_the_fix():
    rain = LensRain(intensity=0)
    with pytest.warns(UserWarning) as caught:
        for _ in range(10):
            rain.update(16, fov_deg=math.radians(60))
    assert [("math.degrees" in str(w.message), "/ 1000" in str(w.message)) for w in caught] == [
        (1, 0),
        (0, 1),
    ]
    assert caught[0].filename == __file__


def test_pauses_between_long_frames_do_not_hide_milliseconds():
    rain = LensRain(intensity=0)
    with pytest.warns(UserWarning, match="milliseconds"):
        for dt in (4, 0, 4):
            rain.update(dt)


def test_slow_frames_and_a_hard_zoom_get_no_warning():
    rain = LensRain(seed=1)
    with warnings.catch_warnings(action="error"):
        for dt in (0.5, 1, 1, 1, 600, 0.016, 600):
            rain.update(dt, fov_deg=4)
    assert len(rain.drops)
