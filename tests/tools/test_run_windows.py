"""`lensrain run` in each kind of window: it rains on the game's picture, and leaves the bars around it."""

import numpy as np
import pygame
import pytest

from .scene import SCENE, first_frame, saved, wet
from .test_launch import python

WET = ("run", "--profile", "bike_mounted")
START = """
import numpy as np, pygame
from pygame._sdl2.video import Renderer, Texture, Window
from tests import glhost
from tests.glhost import GL
from tests.tools.scene import SCENE, SIZE
pygame.display.init()
GL_FLAGS = pygame.OPENGL | pygame.DOUBLEBUF
scene = pygame.surfarray.make_surface(SCENE.swapaxes(0, 1))
small = pygame.transform.scale(scene, (160, 90))
def letterbox(surface):
    surface.fill("black")
    surface.blit(scene, scene.get_rect(center=surface.get_rect().center))
def gl_letterbox():
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    GL.glViewport(40, 0, 320, 180)
    glhost.show(SCENE / 255)
"""
# How to open a window of 400x180, then how to show SCENE in its middle. The game's own size is 160x90.
SCALED = {
    "renderer": (
        "r = Renderer(Window(size=(400, 180))); r.logical_size = 160, 90",
        "r.clear(); Texture.from_surface(r, small).draw(); r.present()",
    ),
    "renderer of a SCALED window": (
        "pygame.display.set_mode((160, 90), pygame.SCALED | pygame.RESIZABLE)\n"
        "w = Window.from_display_module(); w.size = 400, 180; pygame.event.get()\n"
        "r = Renderer.from_window(w)",
        "r.draw_color = 0, 0, 0, 255; r.clear(); Texture.from_surface(r, small).draw(); r.present()",
    ),
    "resized gl": (
        "pygame.display.set_mode((160, 90), GL_FLAGS | pygame.RESIZABLE)\n"
        "w = Window.from_display_module(); w.size = 400, 180; pygame.event.get(); pygame.display.flip()",
        "gl_letterbox(); pygame.display.flip()",
    ),
}
# The same picture from a game whose own size is the window's.
UNSCALED = {
    "surface": ("s = pygame.display.set_mode((400, 180))", "letterbox(s); pygame.display.flip()"),
    "gl": ("glhost.open_window((400, 180), samples=4)", "gl_letterbox(); pygame.display.flip()"),
    "gl with the window's viewport": (
        "glhost.open_window((400, 180))",
        "gl_letterbox(); GL.glViewport(0, 0, 400, 180); pygame.display.flip()",
    ),
    "software renderer": (
        "r = Renderer(Window(size=(400, 180)), accelerated=0); s = pygame.Surface((400, 180))",
        "letterbox(s); Texture.from_surface(r, s).draw(); r.present()",
    ),
}
if hasattr(pygame, "Window"):  # pygame-ce, which .ci/installed runs these with.
    UNSCALED["Window"] = "w = pygame.Window(size=(400, 180))", "letterbox(w.get_surface()); w.flip()"
    UNSCALED["gl Window"] = "w = pygame.Window(size=(400, 180), opengl=True)", "gl_letterbox(); w.flip()"
GAMES = SCALED | UNSCALED
DRY = {"20,10,100,60": SCALED, "80,20,200,120": UNSCALED}


def game_of(opening, frame):
    return f"{START}\n{opening}\nwhile True:\n    {frame}"


def options_for(kind):
    return *WET, "--frames", "4", "--dry", next(rect for rect, kinds in DRY.items() if kind in kinds)


def check_letterboxed(shown):
    assert shown.shape == (180, 400, 3) and not shown[:, :40].any() and not shown[:, 360:].any()
    check_dry_rectangle(shown[:, 40:360])


def check_dry_rectangle(picture):
    rained_on = wet(picture)
    assert not rained_on[20:140, 40:240].any()
    for beside in (np.s_[:20], np.s_[140:], np.s_[20:140, :40], np.s_[20:140, 240:]):
        assert rained_on[beside].mean() > 0.02
    for edge in (np.s_[17:20], np.s_[140:143], np.s_[20:140, 37:40], np.s_[20:140, 240:243]):
        assert rained_on[edge].any()


@pytest.mark.parametrize("kind", [kind for kind in GAMES if kind != "resized gl"])
def test_the_bars_stay_black_and_dry_is_in_the_games_own_pixels(lensrain, kind):
    result = lensrain(*options_for(kind), "--screenshot", "a.png", "game.py", game=game_of(*GAMES[kind]))
    assert (result.status, result.errors) == (0, [])
    check_letterboxed(saved("a.png"))


@pytest.mark.parametrize("kind", [kind for kind in GAMES if kind in SCALED or "Window" in kind])
def test_so_it_is_on_a_real_screen(tmp_path, monkeypatch, kind):
    opening, frame = GAMES[kind]
    grab = "from PIL import ImageGrab; ImageGrab.grab(xdisplay=os.environ['DISPLAY']).save('a.png')"
    move = "\nif 'w' in dir(): w.position = 0, 0"
    game = game_of(
        f"import os\n{opening}{move}", f"pygame.time.wait(50); pygame.event.get(); {grab}; {frame}"
    )
    (tmp_path / "game.py").write_text(game)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    screen = "xvfb-run", "-a", "-s", "-screen 0 400x180x24"
    status, _, errors = python(tmp_path, "-m", "lensrain", *options_for(kind), "game.py", launcher=screen)
    assert status == 0, errors
    check_letterboxed(saved(tmp_path / "a.png"))


@pytest.mark.parametrize(
    "setting",
    [
        "pass",
        "r.logical_size = 100, 100",
        "r.scale = 2, 3",
        "r.set_viewport((10, 20, 90, 50))",
        "r.target = t",
    ],
)
def test_a_renderer_keeps_its_settings_and_its_dry_pixels(lensrain, setting):
    game = f"""
r = Renderer(Window(size=SIZE), accelerated=0); t = Texture(r, (8, 8), target=True)
Texture.from_surface(r, scene).draw()
{setting}
state = lambda: (r.get_viewport(), r.scale, r.logical_size, r.target)
before = state()
r.present()
assert state() == before
r.target = None; r.scale = 1, 1; r.set_viewport(None)
assert (pygame.surfarray.array3d(r.to_surface()).swapaxes(0, 1) == SCENE).all()
del t, r, before
"""
    assert lensrain(*WET, "--screenshot", "a.png", "game.py", game=START + game).status == 0
    assert wet(saved("a.png")).mean() > 0.05


def test_a_frame_is_one_round_of_the_games_windows(lensrain):
    opening = "s = pygame.display.set_mode(SIZE); r = Renderer(Window(size=(64, 64)), accelerated=0)"
    game = game_of(opening, "s.blit(scene, (0, 0)); pygame.display.flip(); r.present()")
    result = lensrain(*WET, "--frames", 3, "--screenshot", "a.png", "game.py", game=game)
    assert len(result.shown) == 3 and np.array_equal(saved("a.png"), result.shown[-1])


@pytest.mark.parametrize(
    "picture",
    [
        "s.fill('white', (150, 70, 100, 40))",  # a logo
        "pygame.draw.ellipse(s, 'white', (60, 0, 280, 180))",  # no straight edge
        "s.fill('white', (0, 0, 280, 180))",  # one bar
    ],
)
def test_a_dark_scene_is_not_taken_for_bars(lensrain, picture):
    game = game_of(UNSCALED["surface"][0], f"{picture}; pygame.display.flip()")
    [shown] = lensrain(*WET, "--frames", 1, "game.py", game=game).shown
    assert shown[:, 345:].any()


def test_bars_outlast_a_dark_scene_and_go_when_the_game_draws_there(lensrain):
    game = """
s = pygame.display.set_mode((400, 180))
letterbox(s); pygame.display.flip()
s.fill("black", (0, 0, 100, 180)); pygame.display.flip()
s.blit(pygame.transform.scale(scene, (400, 180)), (0, 0)); pygame.display.flip()
"""
    _, dark, full = lensrain(*WET, "game.py", game=START + game).shown
    assert not dark[:, 360:].any() and wet(full[:, 360:], SCENE[:, :40]).mean() > 0.05


def test_a_mirrors_viewport_is_not_the_picture(lensrain):
    frame = "GL.glViewport(0, 0, *SIZE); glhost.show(SCENE / 255); GL.glViewport(80, 45, 160, 90)"
    game = game_of("glhost.open_window(SIZE)", f"{frame}; pygame.display.flip()")
    [shown] = lensrain(*WET, "--frames", 1, "game.py", game=game).shown
    assert wet(shown)[:, :80].mean() > 0.05


TALL = {
    "green surface": (
        "s = pygame.display.set_mode((320, 260))",
        "s.fill('black'); s.blit(scene, (0, 40)); s.fill('green', special_flags=pygame.BLEND_MULT)",
    ),
    "gl with grey bars": (
        "glhost.open_window((320, 260)); GL.glClearColor(0.4, 0.4, 0.4, 1)",
        "GL.glClear(GL.GL_COLOR_BUFFER_BIT); GL.glViewport(0, 40, 320, 180); glhost.show(SCENE / 255)",
    ),
}


@pytest.mark.parametrize("kind", TALL)
def test_bars_above_and_below_leave_the_rain_of_a_window_without_them(lensrain, kind):
    opening, frame = TALL[kind]
    game = game_of(opening, f"{frame}; pygame.display.flip()")
    [shown] = lensrain(*WET, "--frames", 1, "game.py", game=game).shown
    is_gl = kind.startswith("gl")
    assert (np.delete(shown, np.s_[40:220], axis=0) == 102 * is_gl).all()
    expected = first_frame("bike_mounted", SCENE if is_gl else SCENE * (0, 1, 0), gl=is_gl)
    assert wet(shown[40:220], expected).sum() < 10


@pytest.mark.parametrize(
    ("opening", "draw", "dry"),
    [
        (
            "r = Renderer(Window(size=(320, 260))); r.logical_size = 160, 90",
            "r.clear(); t.draw(); r.set_viewport((0, 0, 20, 20)); r.present(); r.logical_size = 160, 90",
            "20,10,100,60",
        ),
        (
            "r = Renderer(Window(size=(320, 260))); r.scale = 2, 1",
            "r.clear(); t.draw(dstrect=(0, 40, 160, 180)); r.present()",
            "20,60,100,120",
        ),
    ],
    ids=["a viewport of its own", "unequal scales"],
)
def test_dry_follows_a_renderers_scale(lensrain, opening, draw, dry):
    game = game_of(f"{opening}; t = Texture.from_surface(r, small)", draw)
    lensrain(*WET, "--frames", 1, "--dry", dry, "--screenshot", "a.png", "game.py", game=game)
    shown = saved("a.png")
    assert not shown[:40].any() and not shown[220:].any()
    check_dry_rectangle(shown[40:220])
