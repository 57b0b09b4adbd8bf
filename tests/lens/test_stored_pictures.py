"""Each camera against a stored picture. Set LENSRAIN_STORE=1 to store a new look, and look at it."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from .. import scenes
from ..rains import STOCK, wet

FOLDER = Path(__file__).with_name("pictures")


@pytest.mark.parametrize("name", STOCK)
def test_a_camera_looks_as_stored(rained_on, name, request, tmp_path):
    scene = scenes.road()
    picture = Image.fromarray(
        (rained_on(scene, wet(name, speed=60, fov_deg=25)) * 255 + 0.5).astype(np.uint8)
    )
    picture, path = picture.reduce(2), FOLDER / f"{request.node.callspec.id}.png"
    if os.environ.get("LENSRAIN_STORE"):
        picture.save(path, optimize=True)
    stored = np.asarray(Image.open(path))
    difference = abs(np.asarray(picture, int) - stored)
    changed = (difference.max(axis=2) > 4).mean()
    if changed > 0.001:
        diff = (difference * 8).clip(0, 255).astype(np.uint8)
        Image.fromarray(np.vstack([stored, picture, diff])).save(tmp_path / "diff.png")
    assert changed <= 0.001, f"stored, drawn and their difference are in {tmp_path / 'diff.png'}"
