"""The game in a real window, under Xvfb, with real key presses."""

import contextlib
import subprocess
import time

import numpy as np
import pytest
from PIL import Image

from .conftest import DEMO, environment

PATIENCE = 60  # seconds


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "512x288x24", "-nolisten", "tcp"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield environment(DISPLAY=f":{server.stdout.readline().strip()}")


def test_a_player_can_brake_pause_switch_resize_go_fullscreen_and_quit(display, tmp_path):
    def xdotool(*arguments):
        command = ["xdotool", *arguments]
        return subprocess.check_output(command, env=display, text=True, timeout=PATIENCE).strip()

    def screenshot(*keys):
        path = tmp_path / f"lensrain-{len(list(tmp_path.glob('*.png'))) + 1:03}.png"
        xdotool("key", *keys, "F12")
        deadline = time.monotonic() + PATIENCE
        while not path.exists():
            assert demo.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)
        picture = np.asarray(Image.open(path)).astype(int)
        return picture[picture.shape[0] // 3 :]  # below the notice that names the file

    def comes_true(check):
        deadline = time.monotonic() + PATIENCE
        while not check():
            assert time.monotonic() < deadline

    def bike_is_still():
        first = screenshot()
        time.sleep(0.3)
        return np.abs(screenshot() - first)[:, :60].mean() < 0.5

    command = [*DEMO, "--size", "320x180", "--quality", "low", "--rain", "0"]
    with running(command, cwd=tmp_path, env=display, stderr=subprocess.PIPE, text=True) as demo:
        window = xdotool("search", "--sync", "--onlyvisible", "--pid", str(demo.pid))
        xdotool("windowfocus", "--sync", window)
        assert not bike_is_still()
        xdotool("keydown", "Down")
        comes_true(bike_is_still)
        xdotool("keyup", "Down", "key", "BackSpace")
        comes_true(lambda: not bike_is_still())

        chase = screenshot("p")
        assert (screenshot() == chase).all()
        cockpit = screenshot("2")
        assert np.abs(cockpit - chase).mean() > 10
        assert screenshot("l", "l").mean() < cockpit.mean()

        xdotool("windowsize", "--sync", window, "400", "240")
        comes_true(lambda: screenshot().shape[1] == 400)
        assert screenshot()[:, -40:].std() > 2  # the new part is drawn too
        xdotool("key", "F11")
        comes_true(lambda: screenshot().shape[1] == 512)
        xdotool("key", "F11")
        comes_true(lambda: screenshot().shape[1] == 400)

        xdotool("key", "Escape")
        assert demo.wait(PATIENCE) == 0
        assert "Traceback" not in demo.stderr.read()
