"""The rain lab, played through its events."""

import contextlib

import numpy as np
import pygame
import pytest
from pyglm import glm

from demo_game.lab import LabScene, props
from demo_game.settings import Settings
from lensrain import LensRain

from .. import glhost


class Player:
    def __init__(self):
        self.settings = Settings()
        self.lab = LabScene(self.settings, LensRain())

    def send(self, kind, **details):
        self.lab.handle(pygame.event.Event(kind, **details))

    def press(self, key):
        self.send(pygame.KEYDOWN, key=key)

    def wait(self, seconds=0.0):
        """The camera's pose after this long."""
        self.lab.update(seconds, 16 / 9)
        return glm.inverse(self.lab.view)

    def picture(self):
        self.wait()
        self.lab.draw(glhost.SIZE)
        return glhost.pixels()


@pytest.fixture(scope="module")
def running():
    with glhost.window(core=True):
        player = Player()
        with contextlib.closing(player.lab):
            yield player


@pytest.fixture
def player(running):
    vars(running.settings).update(vars(Settings()))
    running.press(pygame.K_r)
    return running


@pytest.mark.parametrize(
    ("key", "way"),
    [(pygame.K_w, (0, 0, -1)), (pygame.K_s, (0, 0, 1)), (pygame.K_a, (-1, 0, 0)), (pygame.K_d, (1, 0, 0))],
)
def test_wasd_moves_the_camera_until_the_key_is_let_go(player, key, way):
    start = player.wait()[3].xyz
    player.press(key)
    moved = player.wait(0.2)[3].xyz
    assert glm.distance(glm.normalize(moved - start), glm.vec3(way)) < 1e-4
    player.send(pygame.KEYUP, key=key)
    player.wait(0.5)
    assert glm.distance(player.wait()[3], player.wait(0.1)[3]) < 0.01


def test_the_first_mouse_event_turns_nothing(player):
    for returning in (None, pygame.WINDOWFOCUSGAINED):
        if returning:
            player.send(returning)
        before = player.wait()
        player.send(pygame.MOUSEMOTION, rel=(640, 360))
        assert player.wait() == before
        player.send(pygame.MOUSEMOTION, rel=(40, -40))
        turned = before[2] - player.wait()[2]  # column 2 points backward
        assert 0.05 < turned.x < 0.12 and 0.05 < turned.y < 0.12


def test_a_pause_holds_the_picture_and_a_restart_brings_back_the_first(player):
    first = player.picture()
    player.press(pygame.K_w)
    player.wait(0.2)
    assert not np.array_equal(player.picture(), first)
    player.press(pygame.K_r)
    assert np.array_equal(player.picture(), first)
    player.settings.paused = True
    assert np.array_equal(player.picture(), first)


def test_slow_motion_slows_the_rain(player):
    def fall():
        before = player.lab.rain.drops["position"][:30, 1]
        player.wait(0.001)
        return np.median(before - player.lab.rain.drops["position"][:30, 1])

    real_time = fall()
    player.press(pygame.K_t)
    assert real_time / fall() == pytest.approx(16, rel=0.1)


def test_the_close_view_follows_one_drop_through_two_splashes(player):
    player.settings.rain = 0
    player.wait(2)
    player.press(pygame.K_c)
    generations = set()
    for _ in range(36):
        to_camera = glm.inverse(player.wait(0.25))
        rain = player.lab.rain
        if len(rain.drops):
            x, y, z = to_camera * glm.vec3(rain.drops["position"][-1].tolist())
            assert max(abs(x), abs(y)) < 0.2 * -z < 0.06
            generations.add(0)
        generations |= set(rain.splashes["generation"].tolist())
    assert generations >= {0, 1, 2}


def test_the_shelter_keeps_the_rain_off_and_drips_from_its_eaves(player):
    player.wait(0.4)
    places = player.lab.rain.drops["position"]
    left, right, back, front = props.FOOTPRINT
    _, y, z = places[(places[:, 0] > left) & (places[:, 0] < right) & (places[:, 2] > back)].T
    assert y[z < front].min() > 2.5
    assert (player.lab.rain.drops["velocity"][:, 1] > -3.9).sum() >= 3  # slower than any rain: just let go


def test_the_three_lights_differ_and_the_weather_drives_the_rain(player):
    pictures = {}
    for player.settings.light in ("day", "dusk", "night"):
        pictures[player.settings.light] = player.picture()
    day, dusk, night = (pixels[:100].mean(axis=(0, 1)) for pixels in pictures.values())
    assert day.mean() > dusk.mean() > night.mean() and dusk[0] / dusk[2] > 1.1 * day[0] / day[2]
    assert pictures["night"][200:].max() > 0.6  # the lamps shine in the wet ground
    player.settings.rain = 2
    player.wait()
    assert player.lab.rain.rate == 50
