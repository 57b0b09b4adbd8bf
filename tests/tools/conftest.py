import sys
import textwrap
from typing import NamedTuple

import numpy as np
import pygame
import pytest
from PIL import Image

from lensrain import LensRain
from lensrain.tools.cli import main
from lensrain.tools.live import watching

from .scene import SCENE, on_screen


class Result(NamedTuple):
    status: object
    out: str
    errors: list
    shown: list  # what each flip put on the screen


class Update(NamedTuple):
    dt: float
    profile: object
    intensity: float
    camera: dict


@pytest.fixture
def updates(monkeypatch):
    """Each call of LensRain.update, with the rain's settings at that moment."""
    calls, update = [], LensRain.update

    def noting(rain, dt, **camera):
        calls.append(Update(dt, rain.profile, rain.intensity, camera))
        update(rain, dt, **camera)

    monkeypatch.setattr(LensRain, "update", noting)
    return calls


@pytest.fixture
def lensrain(tmp_path, monkeypatch, capfd):
    """Run the command in this process, beside scene.png. `each_flip` gets the frame's number."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(watching, "POLL_S", 0)
    Image.fromarray(SCENE).save("scene.png")

    def run(*arguments, game=None, each_flip=lambda _: None):
        if game is not None:
            (tmp_path / "game.py").write_text(textwrap.dedent(game))
        shown, flip = [], pygame.display.flip

        def recording_flip():
            shown.append(np.array(on_screen()))
            flip()
            each_flip(len(shown))

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(pygame.display, "flip", recording_flip)
            patch.setattr(sys, "path", sys.path[:1] + sys.path)
            patch.setattr(sys, "argv", sys.argv[:])
            own_main = sys.modules["__main__"]
            patch.setitem(sys.modules, "__main__", own_main)
            try:
                status = main([str(argument) for argument in arguments])
            except SystemExit as stop:
                status = stop.code or 0
            finally:
                if sys.modules["__main__"] is not own_main:
                    # Collected later, its textures would be freed in the next test's window.
                    vars(sys.modules["__main__"]).clear()
                pygame.quit()
        out, errors = capfd.readouterr()
        return Result(status, out, errors.splitlines(), shown)

    return run
