"""Programs, profiles and atlases from each release still work. `bash .ci/releases` runs this.

Each release's material is in an archive that record.py made with that release's code, so no git history is
needed. A missing archive is an error.
"""

import dataclasses
import json
import runpy
import sys
import tomllib
import warnings
import zipfile
from pathlib import Path

import moderngl
import numpy as np
import pygame
import pytest

from lensrain import GlassRain, LensRain, Profile, WorldRain

from .. import glhost, scenes
from ..rains import STOCK, run
from ..tools.scene import on_screen, wet
from . import interface

RELEASES = ("e309c41", "3e486e4")
ARCHIVES = Path(__file__).parents[1] / "samples" / "releases"
RAINS = (LensRain, GlassRain, WorldRain)


def archive(release):
    return zipfile.Path(ARCHIVES / f"{release}.zip")


def facts(release):
    return json.loads((archive(release) / "facts.json").read_text())


def games(release):
    """The examples that draw rain. The others are modules that those import."""
    scripts = [path for path in (archive(release) / "examples").iterdir() if path.name.endswith(".py")]
    found = [path.name for path in scripts if ".draw(" in path.read_text() and "lensrain" in path.read_text()]
    assert len(found) >= 6
    return found


@pytest.fixture
def folder(release, tmp_path):
    with zipfile.ZipFile(ARCHIVES / f"{release}.zip") as files:
        files.extractall(tmp_path)
    return tmp_path


each_release = pytest.mark.parametrize("release", RELEASES)


def test_every_archive_is_checked():
    assert {path.stem for path in ARCHIVES.iterdir()} == set(RELEASES)


@each_release
def test_every_name_and_argument_is_still_there(release):
    today = interface.names()
    for name, old in facts(release)["names"].items():
        assert name in today
        new = today[name]
        if isinstance(old, str):
            assert new in (old, "write"), f"{name} could be assigned"
            continue
        for argument, was in old.items():
            assert argument in new, f"{name} has lost {argument}"
            now = new[argument]
            assert was["position"] in (None, now["position"]), f"{name} has moved {argument}"
            # A default of None stands for a value that the function works out, which may be the old one.
            same_default = was["default"] is None or now["default"] in (was["default"], "None")
            assert same_default, f"{name} has changed the default of {argument}"
        required = [argument for argument, now in new.items() if now["default"] is None]
        assert set(required) <= set(old), f"{name} needs a new argument"


@each_release
def test_every_command_and_option_is_still_there(release):
    assert set(facts(release)["flags"]) - set(interface.flags()) == set()


@each_release
@pytest.mark.parametrize("camera", STOCK[:4])  # Neither release had the others.
def test_a_stock_camera_with_one_field_changed_loads_and_rains(release, camera, tmp_path):
    for change in facts(release)["changes"][camera]:
        [(name, value)] = change.items()
        (tmp_path / "mine.toml").write_text(f'base = "{camera}"\n{name} = {value}')
        profile = Profile.load(tmp_path / "mine.toml")
        assert profile == dataclasses.replace(Profile.load(camera), **change)
        assert np.array_equal(getattr(profile, name), value), change
        drops = run(LensRain(profile, seed=1), 0.1, speed=60, spray=0.5)
        assert np.isfinite(drops["x"] + drops["y"] + drops["radius"]).all(), change


@each_release
def test_a_stored_profile_keeps_every_value(folder):
    paths = list((folder / "profiles").iterdir())
    assert len(paths) >= 8
    for path in paths:
        stored, profile = tomllib.loads(path.read_text()), Profile.load(path)
        for name in stored.keys() - {"version", "textures"}:
            assert np.array_equal(getattr(profile, name), stored[name]), f"{path.name}: {name}"


@pytest.mark.parametrize("camera", STOCK)
def test_a_camera_that_the_first_releases_fields_made_dry_shows_no_water(gl, camera):
    dry = dataclasses.replace(Profile.load(camera), rate=0, speck_rate=0, spray_rate=0, mist=0)
    rain = LensRain(dry, intensity=4, seed=1)
    assert len(run(rain, 2, speed=60, spray=0.5)) == 0
    scene = scenes.road()
    assert abs(glhost.rained_on(scene, rain) - scene).max() < 1 / 255


@each_release
def test_an_atlas_loads_whole_and_draws(gl, release, folder):
    for name, digest in facts(release)["atlases"].items():
        path = folder / "atlases" / name
        assert interface.atlas_digest(path) == digest, name
        with warnings.catch_warnings(action="ignore"):  # One with a palette draws a warning.
            rain = LensRain(textures=path, intensity=0)
        rain.add_drop(0.5, 0.5, 0.2)
        scene = scenes.ramps()
        assert abs(glhost.rained_on(scene, rain) - scene).max() > 0.02, name


def last_frame(script):
    """Of an example, after two frames."""
    shown = []
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(script.parent)
        patch.setattr("road.frames", lambda: iter([1 / 60] * 2))
        patch.setattr(moderngl._store, "default_context", None)  # As in a new process.
        for show in ("flip", "update"):
            patch.setattr(pygame.display, show, lambda: shown.append(np.array(on_screen())))
        try:
            runpy.run_path(str(script), run_name="__main__")
        finally:
            pygame.quit()
            for module in script.parent.glob("*.py"):  # The next release has its own.
                sys.modules.pop(module.stem, None)
    return shown[-1]


@pytest.mark.parametrize(("release", "game"), [(each, game) for each in RELEASES for game in games(each)])
def test_an_example_runs_and_shows_rain(folder, game, monkeypatch):
    for kind in RAINS:
        monkeypatch.setitem(kind.__init__.__kwdefaults__, "seed", 1)
    rainy = last_frame(folder / "examples" / game)
    for kind in RAINS:
        monkeypatch.setattr(kind, "draw", lambda *_, **__: None)
    assert 0.001 < wet(rainy, last_frame(folder / "examples" / game)).mean() < 0.9
