"""`lensrain-demo`, as a user runs it."""

import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from demo_game import cli
from demo_game.media import Take, make_media

from ..rains import usual_cover
from .conftest import DEMO, ROOT, environment

SMALL = ["--headless", "--size", "256x144"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Mesa, or a machine with no display")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("--camera drone", "bike_mounted"),
        ("--scene moon", "--scene"),
        ("--light noon", "dusk"),
        ("--quality best", "--quality"),
        ("--rain nan", "--rain"),
        ("--rain 4.5", "0 to 4"),
        ("--size 1280", "--size"),
        ("--size 0x0", "--size"),
        ("--seed -1", "--seed"),
        ("--frames 0", "--frames"),
        ("--frames 1.5", "--frames"),
        ("--fly", "--fly"),
        ("--record a.mp4", ".webp"),
        ("--record nowhere/a.gif", "nowhere"),
        ("--screenshot a.txt", "a.txt"),
        ("--screenshot folder.png", "folder.png"),
        ("--screenshot a.webp --record a.webp", "both"),
        ("--textures none.png", "none.png"),
        ("--profile none.toml", "none.toml"),
    ],
)
def test_bad_input_gets_one_line_before_any_window(arguments, named, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("demo_game.window.Window", None)
    (tmp_path / "folder.png").mkdir()
    assert cli.main(arguments.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert named in line
    assert [path.name for path in tmp_path.iterdir()] == ["folder.png"]


def test_without_pygame_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygame", None)
    assert cli.main([]) == 2
    assert "pip install pygame" in capsys.readouterr().err


@linux_only
@pytest.mark.parametrize("version", ["2.1", "3.1"])
def test_an_old_driver_is_named_and_nobody_is_told_to_install_it_again(run_demo, version):
    result = run_demo(MESA_GL_VERSION_OVERRIDE=version, MESA_GLES_VERSION_OVERRIDE="2.0")
    assert result.returncode == 2
    assert "needs OpenGL 3.3" in result.stderr and f"gives {version}" in result.stderr
    assert "install" not in result.stderr and "Traceback" not in result.stderr


@linux_only
def test_without_opengl_it_says_what_to_install(run_demo, tmp_path):
    result = run_demo(SDL_VIDEO_EGL_DRIVER="libnone.so")
    assert result.returncode == 2
    assert "OpenGL 3.3: install" in result.stderr
    assert "Traceback" not in result.stderr
    assert not list(tmp_path.iterdir())


@linux_only
def test_with_no_display_it_writes_a_clip_and_says_where(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    monkeypatch.setattr(cli, "CLIP_FRAMES", 3)
    assert cli.main([]) == 0
    output = capsys.readouterr()
    assert str(tmp_path / "lensrain-demo.webp") in output.out
    assert "#] 3/3" in output.err
    with Image.open("lensrain-demo.webp") as clip:
        assert clip.n_frames == 3


def test_a_seed_gives_the_same_frames_and_no_lens_leaves_out_only_the_drops(run_demo, tmp_path):
    def picture(*arguments):
        assert cli.main([*common, *arguments]) == 0
        return np.asarray(Image.open(shot)).astype(int)

    shot, profile = tmp_path / "a.png", tmp_path / "mine.toml"
    common = [*SMALL, "--seed", "5", "--frames", "2", "--screenshot", str(shot)]
    assert run_demo(*common).returncode == 0
    first = np.asarray(Image.open(shot))
    assert (picture() == first).all()
    dry = picture("--no-lens")
    assert (np.abs(dry - first).max(axis=2) > 6).mean() == pytest.approx(usual_cover("third_person"), rel=0.5)

    profile.write_text('base = "bike_mounted"')
    wetter = picture("--profile", str(profile), "--textures", str(ROOT / "tests/samples/atlas-v1.png"))
    assert np.abs(wetter - dry).mean() > 2 * np.abs(first - dry).mean()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to one process")
def test_an_interrupted_recording_keeps_the_old_file_and_leaves_no_other(tmp_path):
    (tmp_path / "a.webp").write_bytes(b"old")
    command = [*DEMO, *SMALL, "--frames", "99999", "--record", "a.webp"]

    def hear_ctrl_c():
        """A shell's background job, as the tests may be, starts with it ignored."""
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, cwd=tmp_path, env=environment(), stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c
    ) as demo:
        assert b"recording" in demo.stderr.read(100)
        demo.send_signal(signal.SIGINT)
        assert b"Traceback" not in demo.stderr.read()
    assert demo.returncode == 130
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a.webp", b"old")]


def test_the_readme_media_are_made_again_by_one_call(tmp_path):
    make_media(tmp_path, (Take("cockpit", "dusk", 0.1, 2, 1),), (160, 90))
    assert Image.open(tmp_path / "race.webp").n_frames == 2
    assert np.asarray(Image.open(tmp_path / "cockpit.jpg")).std() > 15


def test_a_screenshot_never_replaces_the_atlas_that_it_is_made_with(tmp_path, capsys):
    atlas, original = tmp_path / "a.png", (ROOT / "tests/samples/atlas-v1.png").read_bytes()
    atlas.write_bytes(original)
    assert cli.main([*SMALL, "--textures", str(atlas), "--screenshot", str(atlas)]) == 2
    assert "also an input" in capsys.readouterr().err and atlas.read_bytes() == original
