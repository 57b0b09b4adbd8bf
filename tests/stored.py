"""Pictures that are kept beside the tests. Set LENSRAIN_STORE=1 to store a new look, and look at it."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

FOLDER = Path(__file__).with_name("pictures")


@pytest.fixture
def assert_as_stored(request, tmp_path):
    """Takes one frame, or several, which are stored side by side under the id of the test's case."""

    def check(*frames):
        path = FOLDER / f"{request.node.callspec.id}.png"
        picture = Image.fromarray((np.hstack(frames) * 255 + 0.5).astype(np.uint8)).reduce(2)
        if os.environ.get("LENSRAIN_STORE"):
            picture.save(path, optimize=True)
        stored = np.asarray(Image.open(path))
        difference = abs(np.asarray(picture, int) - stored)
        changed = max((part.max(axis=2) > 4).mean() for part in np.hsplit(difference, len(frames)))
        if changed > 0.001:
            diff = (difference * 8).clip(0, 255).astype(np.uint8)
            Image.fromarray(np.vstack([stored, picture, diff])).save(tmp_path / "diff.png")
        assert changed <= 0.001, f"stored, drawn and their difference are in {tmp_path / 'diff.png'}"

    return check
