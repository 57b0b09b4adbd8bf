"""To the game, `lensrain run` is `python`. These need a process of their own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

REPORT = """
import atexit, pickle, secrets, sys
class Save: pass
atexit.register(lambda: print(type(pickle.loads(pickle.dumps(Save()))).__module__))
print(__name__, __file__, __package__, __spec__ and __spec__.name, sys.argv, sys.path[0])
print(type(__loader__).__name__)
print(getattr(secrets, "KEY", None), "OpenGL" in sys.modules)
sys.exit(7)
"""


def python(folder, *arguments, launcher=()):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [*launcher, sys.executable, *arguments],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("target", [["racer/__main__.py"], ["-m", "racer"], ["-mracer"]])
def test_the_game_sees_its_own_main_arguments_and_modules(tmp_path, target):
    (tmp_path / "racer").mkdir()
    (tmp_path / "racer" / "__main__.py").write_text(REPORT)
    (tmp_path / "racer" / "secrets.py").write_text("KEY = 5")
    words = [*target, "--frames", "x", "--", "-h", "-m"]
    expected = python(tmp_path, *words)
    assert expected[0] == 7
    assert python(tmp_path, "-m", "lensrain", "run", "--intensity", "2", *words) == expected


@pytest.mark.parametrize(
    "code", ["def lap():\n    raise ValueError('puncture')\nlap()", "lap(", "exit('no fuel')"]
)
def test_the_games_own_errors_look_as_they_always_do(tmp_path, code):
    (tmp_path / "game.py").write_text(code)
    expected = python(tmp_path, "game.py")
    assert expected[0] == 1
    assert python(tmp_path, "-m", "lensrain", "run", "game.py") == expected


def test_frames_stops_a_game_that_swallows_every_exception(tmp_path):
    game = "from pygame.display import *\nset_mode((64, 64))\nwhile True:\n try: flip()\n except: pass"
    (tmp_path / "game.py").write_text(game)
    assert (
        python(tmp_path, "-m", "lensrain", "run", "--frames", "2", "--screenshot", "a.png", "game.py")[0] == 0
    )
    assert (tmp_path / "a.png").exists()


def test_without_pygame_run_says_what_to_install_and_profile_works(lensrain, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    assert lensrain("run", "game.py", game="").errors == [
        "lensrain run: this command needs pygame: pip install pygame (or pygame-ce)"
    ]
    assert lensrain("profile", "cockpit").status == 0


THREADED = """
import asyncio, concurrent.futures, os, threading, time, pygame
done = threading.Event()
def frame():
    pygame.display.set_mode((64, 64)).fill("red")
    pygame.display.flip()
def loop():
    time.sleep(0.1)
    for _ in range(6):
        frame()
    done.set()
async def looping():
    while True:
        frame()
        await asyncio.sleep(0)
async def main():
    asyncio.create_task(looping())
    await asyncio.Event().wait()
"""


@pytest.mark.parametrize(
    ("ending", "options", "status"),
    [
        ("threading.Thread(target=loop).start()", [], 0),
        ("threading.Thread(target=loop).start()", ["--frames", "2"], 0),
        ("threading.Thread(target=done.wait).start(); loop()", ["--frames", "2"], 0),
        ("threading.Thread(target=loop, daemon=True).start(); done.wait()", ["--frames", "2"], 0),
        ("concurrent.futures.ThreadPoolExecutor().submit(loop)", [], 0),
        ("loop(); os._exit(3)", [], 3),
        ("asyncio.run(main())", ["--frames", "2"], 0),
    ],
)
def test_it_ends_cleanly_with_its_screenshot_however_the_game_is_built(
    tmp_path, monkeypatch, ending, options, status
):
    # With SDL's offscreen driver, pygame alone crashes on one exit in twelve if a thread opened the window.
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    (tmp_path / "game.py").write_text(THREADED + ending)
    ended, _, errors = python(tmp_path, "-m", "lensrain", "run", *options, "--screenshot", "a.png", "game.py")
    assert (ended, errors) == (status, "")
    assert (tmp_path / "a.png").exists()


IMPATIENT = "from lensrain.tools.run import waiting; waiting.TELL_AFTER_S, waiting.END_AFTER_S = 0.1, 0.3\n"


@pytest.mark.parametrize(
    ("loop", "cause"),
    [
        ("import glfw\nwhile True: time.sleep(0.01)", "uses glfw"),
        ("pygame.display.init()\nwhile True: pygame.event.get()", "never called"),
    ],
)
def test_a_game_whose_frames_are_out_of_reach_is_told_so_and_frames_ends_it(tmp_path, loop, cause):
    (tmp_path / "glfw.py").write_text("")
    (tmp_path / "game.py").write_text(f"{IMPATIENT}import time, pygame\n{loop}")
    status, _, errors = python(tmp_path, "-m", "lensrain", "run", "--frames", "2", "game.py")
    [line] = errors.splitlines()
    assert status == 2 and cause in line and "no rain" in line


def test_a_game_that_is_only_loading_is_waited_for(tmp_path):
    (tmp_path / "game.py").write_text(
        f"{IMPATIENT}{THREADED}pygame.display.set_mode((9, 9)); time.sleep(1); loop()"
    )
    assert python(tmp_path, "-m", "lensrain", "run", "--frames", "2", "game.py") == (0, "", "")
