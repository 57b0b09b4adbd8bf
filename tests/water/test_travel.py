"""The camera's travel, in any axes and units, and through pauses and cuts."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import LensRain

from ..rains import ASPECT, path, profile, run, still

SMOOTH = {"stutter": 0, "beads": 0, "evaporation": 0, "tracks": 0, "rivulets": 0}
SPOTS = [(x, y, 0.03) for x, y in ((0.3, 0.3), (0.7, 0.4), (0.45, 0.65))]


def places(drops):
    return drops["x"] * ASPECT + 1j * drops["y"]


def at(*eye):
    return glm.translate(-glm.dvec3(eye))


@pytest.mark.parametrize(
    ("turn", "unit", "zoom"), [(2.1, 1, 1), (0, 100, 1), (0, 1, 0.01), (-0.9, 0.05, 7)], ids=str
)
@pytest.mark.parametrize("speed", [None, 45])
def test_other_axes_units_and_a_scaled_view_move_the_water_the_same(turn, unit, zoom, speed):
    def after_a_bend(turn, unit, zoom):
        world, rain = glm.rotate(glm.dmat4(), turn, glm.dvec3(1, 2, 3)), still(*SPOTS, inertia=0, **SMOOTH)
        rain.top_speed, rain.up = 80 * unit, glm.dmat3(world) * glm.dvec3(0, 3, 0)
        rain.wind = glm.dmat3(world) * glm.dvec3(12, 4, -7) * unit
        for frame in range(20):
            pose = glm.rotate(world, frame / 100, glm.dvec3(0, 1, 0))
            pose = glm.rotate(glm.translate(pose, glm.dvec3(100, 2, 5) * unit), 0.5, glm.dvec3(1, 1, 1))
            view = glm.scale(glm.dvec3(zoom)) * glm.inverse(pose)
            rain.update(1 / 30, view=view, speed=speed and speed * unit)
        return places(rain.drops)

    assert after_a_bend(turn, unit, zoom) == pytest.approx(after_a_bend(0, 1, 1), abs=1e-6)


@pytest.mark.parametrize(
    ("up", "ahead"),
    [((0, 0, 1), (0, 1, 0)), ((0, -1, 0), (0, 0, 1)), ((0.6, 0.8, 0), (0, 0, -1)), ((1, 0, 0), (0, 0, -1))],
)
def test_with_no_view_the_wind_meets_a_level_camera(up, ahead):
    def blown(view):
        rain = still(*SPOTS, **SMOOTH)
        rain.up, rain.wind = up, (30, -20, 25)
        return places(run(rain, 0.5, speed=20, view=view))

    assert blown(None) == pytest.approx(blown(glm.lookAt(glm.vec3(), ahead, up)), abs=1e-5)


@pytest.mark.parametrize("speed", [60, -60])
def test_a_view_that_stays_in_one_place_travels_along_its_line_of_sight(speed):
    def blown(view):
        return places(run(still(*SPOTS, slide_radius=0, **SMOOTH), 0.5, speed=speed, view=view))

    assert blown(glm.lookAt((3, 1, 2), (5, 2, 1), (0, 1, 0))) == pytest.approx(blown(None), abs=1e-5)


@pytest.mark.parametrize("given_as", ["speed", "reversing", "wind", "view"])
def test_the_airflow_grows_up_to_one_and_a_half_top_speeds_and_no_further(given_as):
    def blown(speed):
        rain = still(slide_radius=0, blow_radius=0.004, **SMOOTH)
        rain.wind = (0, 0, speed * (given_as == "wind"))
        told = {"speed": speed, "reversing": -speed}.get(given_as)
        for frame in range(16):
            if frame == 6:
                rain.add_drop(0.7, 0.5, 0.015)
            rain.update(1 / 30, speed=told, view=at(0, 0, -speed * frame / 30 * (given_as == "view")))
        return abs(rain.drops["x"][0] - 0.7)

    assert 1.05 * blown(110) < blown(120) == pytest.approx(blown(300))


@pytest.mark.parametrize(
    ("acceleration", "inertia", "push"),
    [
        ((-0.5, 0, 0), 1, 0.5 + 1j),
        ((1, 0, 0), 0.5, -0.5 + 1j),
        ((5, 0, 0), 1, -2 + 1j),  # No more than 2 g counts.
        ((-1, -0.5, 0), 1, 1 + 0.5j),
        ((-1, 0, -1), 1, 1 + 0.4j),  # On glass that leans back, 0.6 of a push from behind acts along it.
    ],
)
def test_a_drop_runs_along_gravity_less_the_cameras_acceleration(acceleration, inertia, push):
    rain = still(blow_radius=0, inertia=inertia, **SMOOTH)
    for frame in range(45):
        if frame == 35:
            rain.add_drop(0.5, 0.5, 0.04)
        rain.update(1 / 30, view=at(*np.multiply(acceleration, 9.81 / 2 * (frame / 30) ** 2)))
    assert np.angle(places(rain.drops)[0] - complex(ASPECT, 1) / 2) == pytest.approx(np.angle(push), abs=0.01)


def test_a_camera_that_is_moved_about_in_every_pause_has_no_speed():
    rain = still((0.7, 0.5, 0.015), **SMOOTH)
    for frame in range(20):
        for dt in (0, 1 / 30):
            rain.update(dt, view=at(0, 1, -3 * frame))
    assert rain.drops[["x", "y"]].tolist() == [pytest.approx((0.7, 0.5))]


def test_assigning_the_same_options_on_every_frame_changes_nothing():
    def drops(*names):
        rain = LensRain("bike_mounted", seed=1)
        for frame in range(15):
            for name in names:
                setattr(rain, name, getattr(rain, name))
            rain.update(1 / 30, view=at(0, 1, -2 * frame))
        return rain.drops

    assert np.array_equal(drops("top_speed", "up", "wind", "glass", "wipers", "profile"), drops())


@pytest.mark.parametrize("change", [LensRain.cut, lambda rain: setattr(rain, "top_speed", 40)])
def test_a_cut_or_another_top_speed_forgets_how_the_camera_was_moving(change):
    rain = still(slide_radius=0, **SMOOTH)
    for frame in range(10):
        rain.update(1 / 30, view=at(0, 1, -3 * frame))
    change(rain)
    rain.update(0, view=at(5, 1, 0))
    rain.add_drop(0.7, 0.5, 0.03)
    assert run(rain, 0.3)[["x", "y"]].tolist() == [pytest.approx((0.7, 0.5))]


@pytest.mark.parametrize("told", [None, 0])
def test_a_cut_is_wet_as_at_the_speed_of_the_camera_before_unless_it_is_told_its_own(told):
    rain = LensRain(profile(rate=0, speck_rate=0), seed=1)
    for frame in range(10):
        rain.update(1 / 30, view=at(0, 1, -80 * frame / 30))
    rain.cut(profile(rate=200, headwind=3, speck_rate=0, run_speed=0, merging=0, film=0))
    rain.update(0, view=at(50, 1, 0), speed=told)
    last_seconds = ((rain.drops["age"] > 0.5) & (rain.drops["age"] < 2)).sum()
    assert last_seconds == pytest.approx(1.5 * 200 * (4 if told is None else 1), rel=0.2)


def test_a_swerve_at_the_moment_of_a_soak_does_not_last_through_it():
    def soaked(swerve):
        rain = LensRain(profile(blow_radius=0, headwind=0, inertia=2), seed=1, intensity=0)
        for frame in range(20):
            rain.update(1 / 30, view=at(swerve * (frame / 30) ** 2, 1, 0))
        rain.intensity = 1
        rain.soak()
        return places(rain.drops)

    assert soaked(9) == pytest.approx(soaked(0))


def test_the_speed_and_the_field_of_view_last_until_they_are_given_again():
    def drops(**repeated):
        rain = LensRain(profile(zoom_size=1), seed=1)
        rain.update(0, speed=60, fov_deg=30, spray=1, sheltered=True)
        return run(rain, 0.5, **repeated)

    assert np.array_equal(drops(), drops(speed=60, fov_deg=30, spray=0, sheltered=False))


@pytest.mark.parametrize("force", ["weight", "air"])
def test_drops_break_loose_at_the_profiles_radius_and_reach_its_run_speed_under_twice_the_force(force):
    def speed_of(radius):
        radii = (0.02, 0) if force == "weight" else (0, 0.02)
        rain = still((0.5, 0.3, radius), slide_radius=radii[0], blow_radius=radii[1], run_speed=0.2, **SMOOTH)
        rain.wind = (80, 0, 0)
        return abs(np.diff(path(rain, 0.6, fps=10))[-1]) * 10

    # Weight goes as the square of the radius, until at 1.3 slide radii a drop grows no thicker.
    assert speed_of(0.0195) == 0 < speed_of(0.0205)
    assert speed_of(0.04 / 1.3 if force == "weight" else 0.04) == pytest.approx(0.2, rel=0.05)
