"""The game without its picture: the circuit, the handling, the rivals and the cameras."""

import math

import numpy as np
import pytest
from pyglm import glm

from demo_game.race import cameras, pose, trackside
from demo_game.race.director import Director
from demo_game.race.race import TEAMS, Race
from demo_game.race.riding import GRAVITY
from demo_game.race.spray import plumes, spray_at
from demo_game.race.track import HALF_WIDTH, TUNNEL, WALL_FAR
from demo_game.settings import CAMERAS, Settings


@pytest.fixture(scope="module")
def lap(track):
    """A race left to the autopilot for just over a lap, and the pack at each quarter second of it."""
    race, packs = Race(track, seed=0), []
    while not race.lap_times:
        race.advance(0.25, None)
        packs.append(race.at(race.time))
        assert race.time < 90
    return race, packs


def test_the_circuit_closes_with_a_metre_between_points_and_never_nears_itself(track):
    steps = np.linalg.norm(track.centre - np.roll(track.centre, 1, axis=0), axis=1)
    assert steps == pytest.approx(1, abs=0.01)
    assert track.curvature.sum() == pytest.approx(2 * math.pi, rel=0.01)
    s = track.rows[::5]
    apart = np.linalg.norm(track.point(s)[:, None] - track.point(s), axis=2)
    assert apart[np.abs(track.ahead(s[:, None], s)) > 120].min() > 4 * WALL_FAR


def test_the_autopilot_keeps_everyone_on_the_road_and_places_change(lap):
    _, packs = lap
    assert max(np.abs(pack.d).max() for pack in packs) < HALF_WIDTH
    assert len({tuple(np.argsort(pack.s)) for pack in packs}) > 5


def test_a_lap_time_is_the_length_over_the_mean_speed(lap, track):
    race, packs = lap
    speeds = [pack.speed[0] for pack in packs if pack.s[0] > 0]
    assert race.lap_times[0] == pytest.approx(track.length / np.mean(speeds), rel=0.04)


def test_bikes_lean_as_far_as_the_corner_asks_and_riders_hang_off_the_inside(lap, track):
    apex = max(lap[1], key=lambda pack: track.at(track.curvature, pack.s[0]))
    balanced = math.atan(apex.speed[0] ** 2 * track.at(track.curvature, apex.s[0]) / GRAVITY)
    assert apex.lean[0] == pytest.approx(balanced, abs=0.2)
    bones = pose.skeleton(track, apex, 0)
    head_on_bike = glm.inverse(bones[pose.Bone.FRAME]) * bones[pose.Bone.HEAD][3]
    assert head_on_bike.x < -0.15  # a right-hander, and x is left


def test_the_race_is_the_same_at_any_frame_rate_and_differs_by_seed(track):
    def after_two_seconds(fps, seed):
        race = Race(track, seed)
        for _ in range(2 * fps):
            race.advance(1 / fps, None)
        return np.array(race.at(race.time))

    assert after_two_seconds(8, 1) == pytest.approx(after_two_seconds(144, 1), abs=1e-6)
    assert after_two_seconds(8, 1) != pytest.approx(after_two_seconds(8, 2), abs=1e-3)


@pytest.mark.parametrize("side", [-1, 1])
def test_steering_goes_its_way_until_the_wall_and_the_bike_rides_on(track, side):
    race = Race(track, 0)
    race.advance(3, (side, 1))
    pack = race.at(race.time)
    assert HALF_WIDTH < side * pack.d[0] < track.at(track.wall, pack.s[0])
    race.advance(6, None)
    pack = race.at(race.time)
    assert abs(pack.d[0]) < HALF_WIDTH
    assert pack.speed[0] > 20


def test_the_brake_stops_the_bike_upright_and_never_reverses_it(track):
    race = Race(track, 0)
    race.advance(5, (0, -1))
    stopped = race.at(race.time)
    race.advance(1, (1, -1))
    later = race.at(race.time)
    assert (later.speed[0], later.s[0]) == (0, stopped.s[0])
    assert later.lean[0] == pytest.approx(0)


def test_a_rider_who_never_brakes_loses_to_the_rivals(track):
    race = Race(track, 0)
    while race.time < 30:
        pack = race.at(race.time)
        steer = 100 * track.at(track.curvature, pack.s[0] + 25) - 0.1 * pack.d[0] - 3 * pack.heading[0]
        race.advance(0.1, (np.clip(steer, -1, 1), 1))
    assert race.order()[0] != 0


def test_the_flag_fixes_the_result(track, monkeypatch):
    monkeypatch.setattr("demo_game.race.race.LAPS", 0)
    race = Race(track, 0)
    while race.result is None:
        race.advance(1 / 60, None)
    pack = race.at(race.time)
    place = 1 + (pack.s > pack.s[0]).sum()
    race.advance(4, (0, -1))
    assert race.result == place < race.order().index(0) + 1 == len(TEAMS)


@pytest.mark.parametrize("camera", CAMERAS)
def test_a_replay_shows_what_any_camera_saw_and_then_the_race_goes_on(track, camera):
    race = Race(track, 0)
    director = Director(race, Settings(camera))
    director.advance(1, None)
    live, then = director.shots()[0], director.time
    director.advance(2, (0.3, 1))
    director.toggle_replay()
    director.advance(then - director.time, None)
    assert race.time == pytest.approx(then + 2)
    assert glm.distance(director.shots()[0].eye, live.eye) < 1e-3
    assert glm.distance(director.shots()[0].forward, live.forward) < 1e-4
    director.advance(2.1, None)
    assert not director.replaying


def test_tv_cameras_hand_over_zoom_hard_and_never_film_through_a_wall(track):
    race, shots = Race(track, 0), []
    director = Director(race, Settings("tv_replay"))
    while not race.lap_times:
        race.advance(0.4, None)
        shot = director.shots()[0]
        sight = np.array(shot.eye) + np.outer(np.linspace(0, shot.focus, 20), shot.forward)
        from_centre = np.linalg.norm(sight[:, None, ::2] - track.centre, axis=2)
        assert (from_centre.min(axis=1) < track.wall[from_centre.argmin(axis=1)]).all()
        shots.append(shot)
    assert {shot.s % track.length for shot in shots} == set(trackside.POSTS)
    assert max(shot.zoom for shot in shots) > 3 * min(shot.zoom for shot in shots)


@pytest.mark.parametrize("seed", [0, 1])
def test_tv_cameras_keep_the_player_large_near_the_middle_and_seldom_behind_a_rival(track, seed):
    race, hidden, heights = Race(track, seed), [], []
    director = Director(race, Settings("tv_replay"))
    while not race.lap_times:
        race.advance(0.1, None)
        shot, pack = director.shots()[0], race.at(race.time)
        seen = np.array([shot.view * glm.vec3(*point) for point in track.point(pack.s, pack.d, 0.7)])
        depths = -seen[:, 2]
        on_screen = seen[:, :2] / (depths * shot.frame_height)[:, None]
        assert np.abs(on_screen[0]).max() < 0.3
        metres_from_sight = np.linalg.norm(on_screen - on_screen[0], axis=1) * depths * shot.frame_height
        hidden.append(((depths > 0) & (depths < depths[0]) & (metres_from_sight < 0.6)).any())
        heights.append(1.3 / (depths[0] * shot.frame_height))
    assert np.mean(hidden) < 0.04
    assert np.median(heights) > 0.25


def test_spray_trails_a_rival_and_only_on_a_wet_road(track):
    race = Race(track, 0)
    pack = race.at(race.time)
    leader = np.argmax(pack.s)

    def depth(metres_ahead, wetness):
        point = track.point(pack.s[leader] + metres_ahead, pack.d[leader], 1.0)
        return spray_at(plumes(race, race.time, wetness), point, own=False)

    assert depth(-5, 1) > 0.5
    assert depth(8, 1) < 0.01
    assert depth(-5, 0) == 0


def test_a_bike_that_leans_at_the_wall_stays_clear_of_it(track):
    race = Race(track, 0)
    for _ in range(40):
        race.advance(0.05, (1, 1))
        pack = race.at(race.time)
        head = pose.skeleton(track, pack, 0)[pose.Bone.HEAD][3]
        across = (np.array(head.xz) - track.at(track.centre, pack.s[0])) @ track.at(track.right, pack.s[0])
        assert across < track.at(track.wall, pack.s[0]) - 0.15
    assert across > track.at(track.wall, pack.s[0]) - 1


def test_the_tunnel_has_no_puddles_and_some_lie_on_the_racing_line(track):
    s, d = np.meshgrid(np.arange(*TUNNEL), np.arange(-7, 8))
    assert not track.puddle_depth(s, d).any()
    assert track.puddle_depth(track.rows, track.line).max() > 0.9


def test_a_stopped_bike_loses_a_second_each_second(track):
    race = Race(track, seed=0)
    race.advance(8, (0.0, -1.0))
    assert race.at(race.time).speed[0] == 0
    before = race.gap(0)
    race.advance(3, (0.0, -1.0))
    assert race.gap(0) - before == pytest.approx(3, abs=0.05)
    assert race.gap(race.order()[0]) == 0
    assert 0 < race.gap(race.order()[1]) < 2


def test_the_chase_camera_keeps_clear_of_a_rival_that_passes_under_it(track):
    race, nearest = Race(track, seed=0), []
    for _ in range(550):
        race.advance(0.1, None)
        pack, eye = race.at(race.time), np.array(cameras.chase(race, race.time).eye)
        heads = track.point(pack.s + 0.3, pack.d + 1.3 * np.sin(pack.lean), 1.3 * np.cos(pack.lean))
        nearest.append(np.linalg.norm(heads[1:] - eye, axis=1).min())
    assert 1.0 < min(nearest) < 2.0
