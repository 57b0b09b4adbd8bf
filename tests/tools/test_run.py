"""`lensrain run`: the screen gets rain, and the game notices nothing."""

import collections
import os
from pathlib import Path
from unittest import mock

import numpy as np
import pygame
import pytest

from lensrain.profiles import STOCK

from .. import glhost
from .scene import SCENE, first_frame, press, saved, wet

WET = ("--profile", "bike_mounted")

# Each draws the scene once only, and checks after every flip that it is still there.
LOOP = """
while True:
    pygame.event.get()
    {show}
    assert (on_screen() == SCENE).all()
"""
SURFACE = """
import pygame
from tests.tools.scene import SCENE, SIZE, on_screen
screen = pygame.display.set_mode(SIZE)
pygame.surfarray.blit_array(screen, SCENE.swapaxes(0, 1))
"""
OPENGL = """
import pygame
from tests import glhost, glstate
from tests.glhost import GL
from tests.tools.scene import SCENE, SIZE, on_screen
glhost.open_window(SIZE, {window})
GL.glEnable(GL.GL_SCISSOR_TEST)
for y, colour in ((90, SCENE[0, 0]), (0, SCENE[-1, 0])):
    GL.glScissor(0, y, 320, 90)
    GL.glClearColor(*colour / 255, 1)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
"""
FLIP = LOOP.format(show="pygame.display.flip()")
SRGB_FLIP = LOOP.format(
    show="GL.glEnable(GL.GL_FRAMEBUFFER_SRGB); pygame.display.flip(); GL.glDisable(GL.GL_FRAMEBUFFER_SRGB)"
)
GAMES = {
    "flip": SURFACE + FLIP,
    "update": SURFACE + LOOP.format(show="pygame.display.update()"),
    "update of one rectangle": SURFACE + LOOP.format(show="pygame.display.update([(0, 0, 4, 4)])"),
    "imported by name": "from pygame.display import flip" + SURFACE + LOOP.format(show="flip()"),
    "clipped": SURFACE + "screen.set_clip((0, 0, 9, 9)); screen.set_colorkey(SCENE[0, 0].tolist())" + FLIP,
    "locked": SURFACE + "pixels = pygame.surfarray.pixels3d(screen)" + FLIP,
    "gl": OPENGL.format(window="") + FLIP,
    "gl core": OPENGL.format(window="core=True") + FLIP,
    "gl multisampled": OPENGL.format(window="samples=4") + FLIP,
    "gl sRGB": OPENGL.format(window="srgb=True") + SRGB_FLIP,
    "gl sRGB multisampled": OPENGL.format(window="srgb=True, samples=4") + SRGB_FLIP,
    "gl with its own framebuffer bound": OPENGL.format(window="")
    + "glhost.framebuffer((16, 16)); before = glstate.record()"
    + LOOP.format(show="pygame.display.flip(); assert not glstate.changes(before, glstate.record())"),
}


@pytest.mark.parametrize("kind", GAMES)
def test_the_screen_is_wet_from_the_first_frame_and_the_games_pixels_stay_dry(lensrain, kind):
    result = lensrain("run", *WET, "--frames", 4, "--screenshot", "shot.png", "game.py", game=GAMES[kind])
    assert (result.status, result.errors, len(result.shown)) == (0, [], 4)
    first, last = result.shown[0], result.shown[-1]
    differs = wet(first, first_frame("bike_mounted", gl=kind.startswith("gl")))
    assert differs.sum() <= glhost.edge_pixels(samples=4 * ("multisampled" in kind))
    assert wet(last, first).any()
    assert not wet(saved("shot.png"), last).any()


@pytest.mark.parametrize("kind", ["flip", "gl", "gl multisampled"])
def test_dry_rectangles_stay_dry(lensrain, kind):
    options = ("run", *WET, "--frames", 1)
    [everywhere] = lensrain(*options, "game.py", game=GAMES[kind]).shown
    [shown] = lensrain(*options, "--dry", "10,5,200,60", "--dry=250,120,999,999", "game.py").shown
    dry = np.zeros(SCENE.shape[:2], bool)
    dry[5:65, 10:210] = dry[120:, 250:] = True
    assert wet(everywhere)[dry].any()
    assert (shown[dry] == SCENE[dry]).all() and wet(shown)[~dry].mean() > 0.05


PAINTERS = {
    "surface": "pygame.display.set_mode((320, 180)).blit(surfaces.surface_of(picture), (0, 0))",
    "gl": "glhost.open_window((320, 180)); glhost.show(picture)",
    "gl multisampled": "glhost.open_window((320, 180), samples=4); glhost.show(picture)",
}


@pytest.mark.parametrize("kind", PAINTERS)
def test_nothing_inside_a_dry_rectangle_shows_in_the_water(lensrain, kind):
    def shown(hud):
        paint = f"""
import pygame
from tests import glhost, scenes, surfaces
picture = scenes.plain(10 / 255, (320, 180))
picture[80:85, 150:155] = {hud} / 255
{PAINTERS[kind]}
pygame.display.flip()
"""
        options = ("--dry", "140,70,30,30", "--dry", "130,60,50,12", "--frames", 1)
        [frame] = lensrain("run", *WET, *options, "game.py", game=paint).shown
        assert (frame[80:85, 150:155] == hud).all()
        return np.delete(frame, np.s_[80:85], axis=0)

    assert np.array_equal(shown(255), shown(30))


def test_a_game_may_change_between_surface_and_opengl_windows(lensrain):
    game = (OPENGL.format(window="") + "pygame.display.flip()" + SURFACE + "pygame.display.flip()") * 2
    result = lensrain("run", *WET, "game.py", game=game)
    assert result.status == 0
    assert [wet(frame).mean() > 0.05 for frame in result.shown] == [True] * 4


@pytest.mark.parametrize(
    "reader", ["pygame.event.get()", "pygame.event.get(pygame.KEYDOWN)", "[pygame.event.poll()]"]
)
def test_hotkeys_switch_profile_and_intensity_and_still_reach_the_game(lensrain, reader):
    loop = f"""
pygame.event.clear()
while True:
    print(*(event.key for event in {reader} if event.type == pygame.KEYDOWN))
    pygame.display.flip()
"""
    keys = {1: [pygame.K_F8], 2: [pygame.K_F7], 3: [pygame.K_F7], 4: [pygame.K_F6]}
    result = lensrain(
        "run",
        *WET,
        "--frames",
        6,
        "game.py",
        game=SURFACE + loop,
        each_flip=lambda n: press(*keys.get(n, [])),
    )
    states = [
        "bike_mounted, rain 1.5",
        "bike_mounted, rain 1",
        "bike_mounted, rain 0.5",
        f"{STOCK[(STOCK.index('bike_mounted') + 1) % len(STOCK)]}, rain 0.5",
    ]
    assert result.errors == [f"lensrain run: {state}" for state in states]
    assert result.out.split() == [str(key) for [key] in keys.values()]
    assert wet(result.shown[-1]).mean() < wet(result.shown[0]).mean() / 2


def test_a_profile_file_is_followed_after_the_game_changes_directory(lensrain, tmp_path):
    profile = tmp_path / "mine.toml"
    profile.write_text('base = "bike_mounted"\nveil = 0')
    saves = {1: "opacity = high", 5: 'base = "bike_mounted"\nopacity = 0\nmist = 0'}
    result = lensrain(
        *("run", "--profile", "mine.toml", "--frames", 9, "--screenshot", "shot.png", "game.py"),
        game="import os; os.mkdir('data'); os.chdir('data')" + GAMES["flip"],
        each_flip=lambda n: n in saves and profile.write_text(saves[n]),
    )
    [problem] = result.errors
    assert "mine.toml" in problem and "opacity" in problem
    assert wet(result.shown[4]).mean() > 0.05
    assert not wet(saved(tmp_path / "shot.png")).any()


def test_a_game_that_ends_early_still_gives_its_last_frame_and_its_status(lensrain):
    game = SURFACE + "pygame.display.flip(); pygame.quit(); raise SystemExit(7)"
    result = lensrain("run", "--frames", 50, "--screenshot", "shot.png", "game.py", game=game)
    assert result.status == 7
    assert (saved("shot.png") == result.shown[0]).all()


def test_a_game_that_shows_no_frame_is_pointed_out(lensrain):
    result = lensrain("run", "game.py", game=SURFACE)
    assert result.status == 0 and "never called" in result.errors[0]


@pytest.mark.parametrize("name", ["glcube", "aliens"])
def test_pygames_own_examples_get_rain(lensrain, monkeypatch, name):
    # With no display, glcube itself trips over PyOpenGL 3's search for a GLX context.
    monkeypatch.setattr("OpenGL.contextdata.getContext", lambda context=None: 1)

    def last_frame(intensity):
        result = lensrain(
            "run", *WET, "--intensity", intensity, "--frames", 3, "-m", f"pygame.examples.{name}"
        )
        assert result.status == 0 and len(result.shown) == 3
        return result.shown[-1]

    dry = last_frame(0)
    assert dry.std() > 10 and wet(last_frame(2), dry).mean() > 0.02


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name the game"),
        (["-m"], "name the game"),
        (["gone.py"], "gone.py: no such file"),
        (["-m", "gone.too"], "no module named 'gone.too'"),
        (["-m", "game.py"], "leave out the -m"),
        (["-m", ".game"], "full name"),
        (["--dry", "0,0,10,0", "game.py"], "whole pixels"),
        (["--profile", "helmet", "game.py"], "third_person"),
        (["--textures", "scene.png", "game.py"], "not a baked atlas"),
        (["--intensity", "nan", "game.py"], "--intensity"),
        (["--speed", "80", "game.py"], "from 0 to 1"),
        (["--frames", "0", "game.py"], "--frames"),
        (["--seed", "-1", "game.py"], "seed"),
        (["--dry", "0.1,0.1,0.5,0.5", "game.py"], "whole pixels"),
        (["--screenshot", "nowhere/a.png", "game.py"], "cannot write"),
        (["--screenshot", "game.py", "game.py"], "must end in"),
        (["--wet", "game.py"], "--wet"),
    ],
)
def test_bad_input_gets_one_line_before_the_game_starts(lensrain, arguments, cause):
    result = lensrain("run", *arguments, game="open('started', 'w')")
    [line] = result.errors
    assert result.status == 2 and cause in line
    assert not Path("started").exists()


@pytest.mark.parametrize(("kind", "rect"), [("surface", (200, 0, 60, 40)), ("gl", (30, 0, 40, 180))])
def test_the_water_shows_what_lies_beside_a_dry_rectangle_in_its_place(lensrain, kind, rect):
    x, y, width, height = rect
    game = f"""
import pygame
from tests import glhost, surfaces
from tests.tools.scene import SCENE
picture = SCENE / 255
picture[{y}:{y + height}, {x}:{x + width}] = 0, 1, 0
{PAINTERS[kind]}
pygame.display.flip()
"""
    [shown] = lensrain("run", *WET, "--dry", ",".join(map(str, rect)), "game.py", game=game).shown
    differs = wet(shown, first_frame("bike_mounted", gl=kind == "gl"))
    assert differs[y : y + height, x : x + width].all() and differs.sum() == width * height


def test_a_clipped_palette_window_gets_the_rain_of_any_other(lensrain):
    game = """
import pygame
from tests import surfaces
from tests.tools.scene import SCENE, SIZE
pygame.display.set_mode(SIZE)
screen = surfaces.surface_of(SCENE / 255, depth=8)
pygame.display.get_surface = lambda: screen
"""
    frames = []
    for clip in (None, (0, 0, 9, 9)):
        with mock.patch.object(pygame.display, "get_surface"):  # Puts back what the game replaces.
            ending = f"screen.set_clip({clip}); pygame.display.flip()"
            frames += lensrain("run", *WET, "game.py", game=game + ending).shown
    assert np.array_equal(*frames) and len(np.unique(frames[0].reshape(-1, 3), axis=0)) > 5


@pytest.mark.parametrize(("options", "steps"), [((), [0.1, 0.25]), (("--frames", 3), [1 / 60] * 2)])
def test_the_rain_follows_the_clock_but_not_through_a_loading_screen(
    lensrain, monkeypatch, updates, options, steps
):
    clock = [100.0]
    monkeypatch.setattr("time.perf_counter", lambda: clock[-1])
    lensrain(
        *("run", "--speed", 0.8, *options, "game.py"),
        game=SURFACE + "for _ in range(3): pygame.display.flip()",
        each_flip=lambda n: clock.append(clock[-1] + (0.1 if n == 1 else 30)),
    )
    assert [update.dt for update in updates] == pytest.approx([0, *steps])
    assert updates[-1].camera == {"speed": 0.8, "fov_deg": 60, "spray": 0}


def test_a_held_hotkey_counts_once_in_a_game_that_only_pumps_events(lensrain, monkeypatch):
    held = collections.defaultdict(bool)
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: held)
    result = lensrain(
        *("run", "--frames", 7, "game.py"),
        game=SURFACE + "while True: pygame.event.pump(); pygame.display.flip()",
        each_flip=lambda n: held.update({pygame.K_F8: n in (1, 2, 3, 5)}),
    )
    assert [line.split(", ")[1] for line in result.errors] == ["rain 1.5", "rain 2"]


def test_the_game_finds_pygame_and_the_environment_as_they_were_afterwards(lensrain, monkeypatch):
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT")
    before = pygame.display.set_mode, pygame.event.get, os._exit, dict(os.environ)
    lensrain("run", "--frames", 1, "game.py", game=GAMES["flip"])
    assert (pygame.display.set_mode, pygame.event.get, os._exit, dict(os.environ)) == before
