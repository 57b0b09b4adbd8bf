"""The TV cameras. Each post has four places to film from, and takes the one with the clearest view."""

import math

import numpy as np
from pyglm import glm

from .cameras import Shot, lagging
from .pose import Y
from .race import Race
from .riding import Pack
from .track import FloatArray, Track

POSTS = np.array([
    75, 190, 295, 375, 450, 525, 595, 665, 730, 795, 865, 940,
    1092, 1160, 1225, 1290, 1360, 1430, 1500, 1565, 1630, 1710, 1790,
])  # fmt: skip
HAND_OVER = 14.0  # metres past a post at which the next takes over
TO_WALL = 0.84  # of the way from the centre line
SIDES, HEIGHTS = np.array([-1, 1, -1, 1]), np.array([1.15, 1.15, 4.2, 4.2])
HEIGHT_COST = 0.02  # a metre, against the share of the shot that is blocked: a low camera has the better sky
BIKE_MIDDLE, BIKE_SIZE = 0.7, 1.1  # metres
SAMPLES = 12  # moments at which a coming shot is tried, and points along each line of sight
FRAME = 3.7  # metres, top to bottom of the picture, at the bike
AIM_HEIGHT = 1.0
FOV_DEG = (6.5, 45.0)
NEAR = 0.45  # metres for each unit of zoom: a long lens would show any nearer rain as broad bars
SWAY = 0.012  # of the field of view


def _blocked(track: Track, eyes: FloatArray, s: FloatArray, d: FloatArray) -> FloatArray:
    """How far the player is hidden from each eye, 0 to 1, by rivals. `s` and `d` are by moment and bike."""
    rays = track.point(s, d, BIKE_MIDDLE) - eyes[:, None, None]
    distances = np.linalg.norm(rays, axis=-1, keepdims=True)
    apart = (rays / distances - (rays / distances)[:, :, :1]) * distances / BIKE_SIZE
    in_front = (distances < distances[:, :, :1])[..., 0]
    return np.asarray((np.exp(-(apart**2).sum(axis=-1)) * in_front).max(axis=2).mean(axis=1))


def _walled_off(track: Track, eyes: FloatArray, s: FloatArray, d: FloatArray) -> FloatArray:
    """The share of the player's places to which each eye's line of sight leaves the walls."""
    sights = np.linspace(eyes[:, None], track.point(s, d), SAMPLES)[..., None, ::2]
    stretch = np.arange(s[0] - 2, s[-1] + 2, 2.0)
    beyond = np.linalg.norm(sights - track.at(track.centre, stretch), axis=-1) - track.at(track.wall, stretch)
    return np.asarray((beyond.min(axis=-1) > 0).any(axis=0).mean(axis=-1))


def _best_place(track: Track, pack: Pack, post: float) -> FloatArray:
    """The s, d and height to film from, if the bikes keep their order and their lanes."""
    s = pack.s + np.linspace(0, post + HAND_OVER - pack.s[0], SAMPLES)[:, None]
    d = pack.d + track.at(track.line, s) - track.at(track.line, pack.s)
    across = SIDES * TO_WALL * track.at(track.wall, post)
    eyes = track.point(post, across, HEIGHTS)
    cost = (
        _blocked(track, eyes, s, d)
        + HEIGHT_COST * HEIGHTS
        + SAMPLES * _walled_off(track, eyes, s[:, 0], d[:, 0])
    )
    return np.array([post, across[cost.argmin()], HEIGHTS[cost.argmin()]])


class Trackside:
    def __init__(self, race: Race) -> None:
        self._race = race
        self._chosen: dict[int, FloatArray] = {}  # by the post's s, which counts on from lap to lap

    def place_at(self, time: float) -> FloatArray:
        """The s, d and height of the camera whose turn it is. It is chosen once, so a replay keeps it."""
        track, pack = self._race.track, self._race.at(time)
        post = round(pack.s[0] - HAND_OVER + ((POSTS + HAND_OVER - pack.s[0]) % track.length).min())
        if post not in self._chosen:
            self._chosen[post] = _best_place(track, pack, post)
        return self._chosen[post]


def trackside(race: Race, time: float, place: FloatArray) -> Shot:
    track, now = race.track, race.at(time)
    eye = glm.vec3(*track.point(*place))
    lane = (lagging(race, time).d + now.d[0]) / 2 + 0.4 * now.hang[0]
    bike = glm.vec3(*track.point(now.s[0], lane, AIM_HEIGHT))
    distance = glm.distance(eye, bike)
    fov_deg = float(np.clip(math.degrees(2 * math.atan(FRAME / 2 / distance)), *FOV_DEG))
    sway = SWAY * math.radians(fov_deg) * glm.vec3(math.sin(1.9 * time), math.sin(2.7 * time), 0)
    forward = glm.normalize((bike - eye) / distance + sway)
    label = f"trackside at {place[0] % track.length:.0f} m"
    shot = Shot(eye, forward, Y, fov_deg, float(place[0]), label, focus=distance, aboard=False)
    return shot._replace(near=NEAR * shot.zoom)
