"""What the race shows, and what it does to the lens, in a real context."""

import contextlib

import numpy as np
import pygame
import pytest
from OpenGL import GL

from demo_game.app import App
from demo_game.gl import Program, Texture, set_state, unit_square
from demo_game.race.scene import RaceScene
from demo_game.race.track import TUNNEL
from demo_game.settings import CAMERAS, QUALITIES, Settings
from demo_game.window import Window
from lensrain import LensRain, Profile

from .. import glhost

WIDTH, HEIGHT = 320, 180
SKY, ROAD = np.s_[5:50, 130:190], np.s_[135:170, 40:110]


class Game:
    def __init__(self, window):
        self.window, self.settings, self.lens = window, Settings(), LensRain(seed=0)
        self.scene = RaceScene(self.settings, self.lens)
        self.app = App(window, self.settings, self.lens, self.scene)
        self.first_lens = self.lens.snapshot()

    def press(self, *keys):
        for key in keys:
            self.app.handle(pygame.event.Event(pygame.KEYDOWN, key=key))
        self.app.update(0)

    def run(self, seconds, step=0.1):
        for _ in range(round(seconds / step)):
            self.app.update(step)

    def ride_to(self, s):
        race = self.scene.race
        while race.at(race.time).s[0] < s:
            race.advance(0.1, None)
        self.app.update(0)

    def picture(self, hud=False):
        self.app.update(0)
        self.app.draw(hud=hud)
        assert GL.glGetError() == GL.GL_NO_ERROR
        return np.asarray(self.window.picture()).astype(int)

    def water(self):
        drops = self.scene.water.drops
        return (drops["radius"] ** 2 * drops["opacity"]).sum()


@pytest.fixture(scope="module")
def shared_game():
    with contextlib.closing(Window((WIDTH, HEIGHT), headless=True, depth=False)) as window:
        game = Game(window)
        yield game
        game.app.close()


@pytest.fixture
def game(shared_game):
    vars(shared_game.settings).update(vars(Settings()))
    shared_game.press(pygame.K_RETURN)
    shared_game.lens.restore(shared_game.first_lens)  # or its rain would depend on the tests before
    return shared_game


@pytest.mark.parametrize("quality", QUALITIES)
def test_by_day_the_sky_is_bright_over_a_dark_road(game, quality):
    game.settings.quality = quality
    game.ride_to(170)
    picture = game.picture()
    assert picture[SKY].mean() > max(130, 2 * picture[ROAD].mean())


def test_each_light_is_darker_than_the_last_and_lamps_blaze_at_night(game):
    game.settings.lens = False
    skies = []
    for _ in range(3):
        night = game.picture()
        skies.append(np.median(night[SKY]))
        game.press(pygame.K_l)
    assert skies[0] > skies[1] > 2 * skies[2]
    assert (night[: HEIGHT // 2].min(axis=2) > 245).any()
    assert ((night[..., 0] > 245) & (night[..., 2] < 110)).any()  # a tail light


def test_a_wet_road_mirrors_the_floodlights_and_a_dry_one_hardly_does(game):
    def brightest_of_the_road(rain):
        game.settings.rain = rain
        game.press(pygame.K_RETURN)
        game.ride_to(-30)
        beside_the_bike = np.delete(game.picture()[100:170, 90:230], np.s_[45:95], axis=1)
        return np.quantile(beside_the_bike.min(axis=2), 0.995)

    game.settings.lens, game.settings.light = False, "night"
    assert brightest_of_the_road(0.5) > brightest_of_the_road(0) + 30


def test_each_camera_has_its_own_picture_and_profile(game):
    pictures = []
    for key, name in zip((pygame.K_1, pygame.K_2, pygame.K_3, pygame.K_4), CAMERAS, strict=True):
        game.press(key)
        assert game.scene.water.profile == Profile.load(name)
        assert game.water() > 0
        pictures.append(game.picture())
    for _ in ("tail", "side"):
        game.press(pygame.K_c)
        pictures.append(game.picture())
    assert min(np.abs(a - b).mean() for index, a in enumerate(pictures) for b in pictures[:index]) > 12
    game.press(pygame.K_c)
    assert game.settings.camera == CAMERAS[0]


def test_from_the_seat_the_bikes_red_fairing_lies_to_both_sides(game):
    game.settings.lens = False
    game.press(pygame.K_2)
    game.ride_to(150)
    below = game.picture()[HEIGHT * 2 // 3 :]
    red = below[..., 0] > 2 * below[..., 1] + 20
    assert min(half.mean() for half in np.split(red, 2, axis=1)) > 0.01


def test_the_edge_filter_softens_a_slanted_edge_and_leaves_a_level_one(game):
    def in_between(slope):
        y, x = np.mgrid[:HEIGHT, :WIDTH]
        picture = Texture(np.where(y > 40 + slope * x, 255, 0).astype(np.uint8)[..., None].repeat(4, axis=2))
        game.window.use()
        set_state()
        program.use(picture=picture.name, size=picture.size)
        unit_square().draw()
        shown = np.asarray(game.window.picture())[..., 0]
        assert shown.mean() == pytest.approx(255 * (y > 40 + slope * x).mean(), abs=0.5)
        return ((shown > 20) & (shown < 235)).sum()

    program = Program("screen.vert", "edges.frag")
    assert in_between(0) == 0
    assert in_between(0.2) > 3 * 0.2 * WIDTH  # each step is spread over several pixels


def test_the_windscreens_water_turns_with_the_head_and_stays_off_the_dash(game):
    def wet_pixels():
        wet = game.picture()
        game.settings.lens = False
        changed = np.abs(wet - game.picture()).max(axis=2) > 3
        game.settings.lens = True
        return changed

    game.settings.quality = "high"  # The others leave out faint mist.
    game.press(pygame.K_2)
    ahead = wet_pixels()
    game.press(pygame.K_q)
    game.run(0.6)
    aside = wet_pixels()
    game.app.handle(pygame.event.Event(pygame.KEYUP, key=pygame.K_q))
    game.run(3)
    assert ahead.nonzero()[1].mean() == pytest.approx(WIDTH / 2, abs=0.1 * WIDTH)
    assert aside.nonzero()[1].mean() > ahead.nonzero()[1].mean() + 0.2 * WIDTH
    dash = np.s_[round(0.64 * HEIGHT) : round(0.72 * HEIGHT), round(0.45 * WIDTH) : round(0.55 * WIDTH)]
    assert ahead.mean() > 0.05 and not ahead[dash].any()


def test_the_tunnel_clears_the_lens_and_the_rain_comes_back_after_it(game):
    game.ride_to(TUNNEL[0] - 60)
    game.lens.soak()
    game.run(1)
    wet = game.water()
    game.run(3.2)
    assert TUNNEL[0] < game.scene.race.at(game.scene.race.time).s[0] < TUNNEL[1] + 4
    inside = game.water()
    game.run(5)
    assert inside < min(wet, game.water()) / 3


def test_a_puddle_splashes_the_lens_once(game, track, monkeypatch):
    splashes = []
    monkeypatch.setattr(game.lens, "splash", splashes.append)
    game.ride_to(track.puddles[3, 0] - 30)
    game.run(1.2, step=0.02)
    assert len(splashes) == 1


def test_one_setting_drives_both_rains(game):
    game.press(pygame.K_RIGHTBRACKET, pygame.K_RIGHTBRACKET, pygame.K_RIGHTBRACKET)
    assert (game.lens.intensity, game.scene.weather.rain.rate) == (4, 100)
    game.press(*[pygame.K_LEFTBRACKET] * 5)
    assert (game.lens.intensity, game.scene.weather.rain.rate) == (0, 0)


def test_the_quality_key_reaches_all_three_rains(game):
    for quality in ("high", "low"):
        game.press(pygame.K_F2, pygame.K_2)
        windscreen = game.scene.water
        game.press(pygame.K_1)
        assert [rain.quality for rain in (game.lens, windscreen, game.scene.weather.rain)] == [quality] * 3


def test_a_glance_at_another_camera_leaves_a_dried_lens_dry(game):
    game.settings.rain = 0.4
    game.press(pygame.K_4)
    game.press(pygame.K_f)
    game.run(0.2)
    wet = game.water()
    game.lens.clear()
    for key in (pygame.K_1, pygame.K_4):
        game.press(key)
    assert wet > 0 == game.water()


def test_after_preparing_a_splash_at_night_compiles_nothing(game):
    def programs():
        return {name for kind, name in glhost.live_objects(1000) if kind == "Program"}

    before = game.picture()
    game.app.prepare()
    assert (game.picture() == before).all()
    prepared = programs()
    game.press(pygame.K_l, pygame.K_l, pygame.K_f)
    game.run(0.2)
    game.picture()
    assert programs() == prepared


def test_the_splash_key_wets_the_lens_and_the_wipe_key_clears_it(game):
    game.settings.rain = 0
    game.press(pygame.K_RETURN)
    game.lens.clear()
    game.press(pygame.K_f)
    game.run(0.2)
    splashed = game.water()
    game.press(pygame.K_g)
    game.run(1)
    assert game.water() < splashed / 3


def test_a_pause_freezes_the_picture(game):
    game.press(pygame.K_p)
    before = game.picture()
    game.run(0.5)
    assert (game.picture() == before).all()


def test_the_split_screen_is_dry_on_the_left_and_wet_on_the_right(game):
    game.press(pygame.K_4)
    wet = game.picture(hud=True)
    game.press(pygame.K_o)
    dry = game.picture(hud=True)
    game.press(pygame.K_o, pygame.K_x)
    split = game.picture(hud=True)
    game.press(pygame.K_x)
    left, right = np.s_[70:, : WIDTH // 2 - 2], np.s_[70:, WIDTH // 2 + 2 :]
    assert np.abs(split - dry)[left].max() <= 1 < np.abs(wet - dry)[left].mean()
    assert (split == wet)[right].all()


@pytest.mark.parametrize("key", [pygame.K_TAB, pygame.K_h])
def test_an_overlay_comes_and_goes(game, key):
    plain = game.picture(hud=True)
    game.press(key)
    shown = game.picture(hud=True)
    game.press(key)
    assert (np.abs(shown - plain).max(axis=2) > 20).mean() > 0.1
    assert (game.picture(hud=True) == plain)[60:].all()


def test_the_hud_still_reads_the_same_after_its_page_of_text_has_filled(game):
    before = game.picture(hud=True)
    hud = game.app.hud
    for number in range(400):
        hud.text(f"{number} fills the page", -9999, 0, 200)
    assert (game.picture(hud=True) == before)[60:].all()
