"""The look against stored pictures. Set LENSRAIN_STORE=1 to store a new look, and look at it."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lensrain import GlassRain, Pane

from .. import scenes
from ..glass import panes
from ..rains import STOCK, run, wet

FOLDER = Path(__file__).with_name("pictures")


@pytest.fixture
def assert_as_stored(request, tmp_path):
    def check(drawn):
        path = FOLDER / f"{request.node.callspec.id}.png"
        picture = Image.fromarray((drawn * 255 + 0.5).astype(np.uint8)).reduce(2)
        if os.environ.get("LENSRAIN_STORE"):
            picture.save(path, optimize=True)
        stored = np.asarray(Image.open(path))
        difference = abs(np.asarray(picture, int) - stored)
        changed = (difference.max(axis=2) > 4).mean()
        if changed > 0.001:
            diff = (difference * 8).clip(0, 255).astype(np.uint8)
            Image.fromarray(np.vstack([stored, picture, diff])).save(tmp_path / "diff.png")
        assert changed <= 0.001, f"stored, drawn and their difference are in {tmp_path / 'diff.png'}"

    return check


@pytest.mark.parametrize("name", STOCK)
def test_a_camera_looks_as_stored(rained_on, name, assert_as_stored):
    assert_as_stored(rained_on(scenes.road(), wet(name, speed=60, fov_deg=25)))


@pytest.mark.parametrize("event", ["wipe", "splash"])
def test_a_wipe_and_a_film_look_as_stored(rained_on, event, assert_as_stored):
    rain = wet("cockpit", speed=10)
    getattr(rain, event)()
    run(rain, 0.3)
    assert_as_stored(rained_on(scenes.road(), rain))


@pytest.mark.parametrize("name", ["third_person", "cockpit"], ids=["night-discs", "night-glints"])
def test_a_night_looks_as_stored(rained_on, name, assert_as_stored):
    lamps = [(0.3, 0.35, (1, 0.7, 0.3)), (0.6, 0.4, 1.0), (0.55, 0.7, (1, 0.1, 0.1))]
    scene = np.maximum(scenes.night(lamps), 0.2 * scenes.road())
    assert_as_stored(rained_on(scene, wet(name, speed=10)))


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("eye", [(0, 0, 0), (0.5, 0.6, -2)], ids=["pane-inside", "pane-outside"])
def test_a_pane_looks_as_stored(eye, assert_as_stored):
    glass = GlassRain([Pane(panes.RAKED)], seed=1)
    glass.soak()
    assert_as_stored(panes.rained_on(scenes.road(), glass, panes.look((0, 0, -0.7), eye)))
