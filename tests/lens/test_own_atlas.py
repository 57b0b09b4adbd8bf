"""A profile that names its own atlas."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from lensrain import LensRain

from .. import scenes
from ..rains import profile

OWN = str(next((Path(__file__).parent.parent / "samples").glob("*.png")))
STOCK_ATLAS = str(Path(__file__).parent.parent.parent / "lensrain" / "content" / "droplets.png")


def picture(rained_on, rain):
    rain.clear()
    rain.add_drop(0.5, 0.5, 0.2)
    return rained_on(scenes.road(), rain)


def test_each_camera_has_its_own_shapes_through_cuts_unless_the_game_gave_an_atlas(rained_on):
    own, plain = profile(textures=OWN, variety=0), profile(variety=0)
    as_own, as_stock = (picture(rained_on, LensRain(plain, textures=path)) for path in (OWN, None))
    assert abs(as_own - as_stock).max() > 0.05
    rain = LensRain()
    for camera, expected in ((own, as_own), (plain, as_stock), (own, as_own)):
        rain.cut(camera)
        assert np.array_equal(picture(rained_on, rain), expected)
    assert np.array_equal(picture(rained_on, LensRain(own, textures=STOCK_ATLAS)), as_stock)


def test_a_missing_atlas_is_refused_at_the_cut_and_nothing_changes():
    rain = LensRain()
    with pytest.raises((OSError, ValueError), match=r"gone\.png"):
        rain.cut(profile("cockpit", textures="gone.png"))
    assert rain.profile == profile()


def test_an_atlas_that_was_baked_again_is_read_again(tmp_path):
    own = profile(textures=shutil.copy(OWN, tmp_path / "own.png"))
    rain = LensRain(own)
    os.utime(shutil.copy(STOCK_ATLAS, own.textures), (1, 1))
    rain.retune(own)
    assert np.array_equal(rain.stages().atlas, LensRain().stages().atlas)
