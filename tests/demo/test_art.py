"""The bike's meshes, the rider's pose, the atlases' layout, and the bike as the cameras see it."""

import contextlib
import itertools
import math

import numpy as np
import pytest
from pyglm import glm

from demo_game.art import atlas, livery, water
from demo_game.art.bike import bike
from demo_game.art.detail import CLOSE, FAR, MIDDLE, NEAR
from demo_game.art.mesh import NORMAL, POSITION, UV
from demo_game.play import open_app
from demo_game.race import pose
from demo_game.race.pose import RIGHT_SIDE, Bone
from demo_game.race.race import TEAMS
from demo_game.race.riding import MAX_LEAN, Pack
from demo_game.race.track import TUNNEL, Track
from demo_game.render import bikes
from demo_game.render.atmosphere import Atmosphere
from demo_game.render.lamps import Lamps
from demo_game.settings import Settings
from demo_game.window import Window
from lensrain import LensRain

LEANS = np.linspace(-MAX_LEAN, MAX_LEAN, 9)


def skeleton(track, lean, hang, braking=0.0):
    pack = Pack(*np.array([[100.0], [0], [0], [50], [lean], [hang], [braking]]))
    return pose.skeleton(track, pack, 0)


def test_every_level_of_detail_stands_on_the_road_and_is_the_same_size():
    places = [bike(detail).vertices[:, POSITION] for detail in (FAR, MIDDLE, NEAR, CLOSE)]
    for level in places:
        assert level[:, 1].min() == pytest.approx(0, abs=0.03)
        assert np.ptp(level, axis=0) == pytest.approx(np.ptp(places[-1], axis=0), abs=0.1)


@pytest.mark.parametrize("detail", (FAR, MIDDLE, NEAR, CLOSE))
def test_no_vertex_lacks_a_normal_which_would_draw_it_black(detail):
    assert np.linalg.norm(bike(detail).vertices[:, NORMAL], axis=1) == pytest.approx(1, abs=1e-3)


def test_knees_and_elbows_never_go_through_the_road(track):
    joints = [bone + side for bone in (Bone.FOREARM, Bone.SHIN) for side in (0, RIGHT_SIDE)]
    for lean, hang in itertools.product(LEANS, (0.5, 1)):
        bones = skeleton(track, lean, math.copysign(hang, lean))
        assert min(bones[joint][3].y for joint in joints) > pose.SLIDER - 1e-3


@pytest.mark.parametrize(("way", "inside_shin"), [(-1, Bone.SHIN), (1, Bone.SHIN + RIGHT_SIDE)])
def test_the_inside_knee_is_down_in_a_hard_corner(track, way, inside_shin):
    knee = skeleton(track, way * math.radians(46), way)[inside_shin][3]
    assert knee.y == pytest.approx(pose.SLIDER, abs=0.01)


def test_hands_stay_on_the_bars_and_feet_on_the_pegs(track):
    limbs = (Bone.FOREARM, pose.ARM_BONE, pose.WRIST), (Bone.SHIN, pose.LEG_BONE, pose.ANKLE)
    for hang, braking, (bone, length, hold) in itertools.product((-1, -0.5, 0, 0.5, 1), (0, 1), limbs):
        bones = skeleton(track, 0.8 * hang, hang, braking)
        assert glm.distance(bones[bone] * (length * pose.Z), bones[Bone.FRAME] * hold) < 0.03


def test_the_outer_arm_stays_bent_when_the_rider_hangs_off(track):
    bones = skeleton(track, MAX_LEAN, 1)
    upper, lower = (bones[bone][2].xyz for bone in (Bone.UPPER_ARM, Bone.FOREARM))
    assert glm.dot(upper, lower) < math.cos(math.radians(45))


def test_a_close_up_shows_the_same_paint_at_each_place_as_the_livery():
    def sampled(picture, mesh):
        places = mesh.vertices[:, UV][mesh.triangles].mean(axis=1)
        column, row = (places * picture.shape[1::-1]).astype(int).T
        return picture[row, column, :3].astype(int)

    whole = bike(CLOSE)
    whole = whole.part(np.abs(whole.centres()[:, 2]) > 0.4)  # so that each is only a part of its picture
    usual = sampled(livery.paint_livery(TEAMS[0], 2048), whole)
    usual = dict(zip(map(bytes, whole.centres()), usual, strict=True))
    panels, rest = livery.close_ups(whole, TEAMS[0])
    assert len(panels) == len(livery.CLOSE_UPS)
    assert sum(len(panel.triangles) for panel, _ in panels) + len(rest.triangles) == len(whole.triangles)
    for panel, picture in panels:
        expected = np.array([usual[bytes(centre)] for centre in panel.centres()])
        assert (np.abs(sampled(picture, panel) - expected).max(axis=1) > 60).mean() < 0.1


@pytest.mark.parametrize(
    "regions",
    [
        [picture.region for picture in livery.PAINTERS],
        [*atlas.HOARDINGS, *atlas.MARKERS.values()]
        + [value for name, value in vars(atlas).items() if name != "SUITES" and np.shape(value) == (4,)],
    ],
)
def test_no_picture_is_painted_over_another(regions):
    assert len(regions) > 12
    for a, b in itertools.combinations(np.array(regions), 2):
        assert (np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2])).min() < 1e-9


@contextlib.contextmanager
def filming(camera, rain=0):
    settings = Settings(camera, lens=False, rain=rain)
    with (
        contextlib.closing(Window((320, 180), headless=True)) as window,
        open_app(window, "race", settings, LensRain(seed=0)) as app,
    ):

        def picture():
            app.draw(hud=False)
            return np.asarray(window.picture()).astype(int)

        yield picture


def test_the_first_frame_from_the_seat_shows_the_red_fairing_and_the_green_rev_lights():
    with filming("cockpit") as picture:
        red, green, blue = picture()[100:].transpose(2, 0, 1)
    assert (red > 2 * green + 30)[20:].sum() > 150
    assert (green > np.maximum(red, blue) + 40)[:, 135:185].sum() > 10


def test_leaving_out_what_a_mounted_camera_cannot_see_changes_nothing(monkeypatch):
    monkeypatch.setattr(livery, "CLOSE_UPS", {})  # their texels shift with how much of a panel is kept
    with filming("bike_mounted") as picture:
        trimmed = picture()
    monkeypatch.setattr(bikes, "seen_from", lambda mesh, *_: mesh)
    with filming("bike_mounted") as picture:
        assert (np.abs(picture() - trimmed).max(axis=2) > 8).mean() < 0.001


@pytest.mark.parametrize("rain", [0, 1])
def test_beads_lie_on_the_bodywork_only_in_the_rain(monkeypatch, rain):
    with filming("bike_mounted", rain) as picture:
        beaded = picture()
    monkeypatch.setattr(water, "wet", lambda *_, **__: None)
    with filming("bike_mounted", rain) as picture:
        changed = (np.abs(picture() - beaded).max(axis=2) > 8).sum()
    assert changed > 300 if rain else changed == 0


def test_a_bike_is_never_out_of_the_lamps_light_at_the_tunnels_mouths():
    track = Track()
    s = np.concatenate([np.arange(-25, 25, 0.25) + end for end in TUNNEL])
    assert abs(Atmosphere(track, Lamps(track).floods).light_at(s)[:, 1]).min() > 0.2
