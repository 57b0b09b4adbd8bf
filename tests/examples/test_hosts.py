"""Each example game runs, and its picture differs from its own dry one where the rain should be."""

import runpy
from pathlib import Path

import moderngl
import numpy as np
import pygame
import pytest

from lensrain import LensRain

from ..tools.scene import on_screen, wet

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def wet_and_dry(monkeypatch):
    """The second frame of an example with its rain, and with `draw` taken out."""
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setitem(LensRain.__init__.__kwdefaults__, "seed", 1)
    import road

    def play(name):
        shown = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(road, "frames", lambda: iter([1 / 60] * 2))
            patch.setattr(moderngl._store, "default_context", None)  # As in a new process.
            for show in ("flip", "update"):
                patch.setattr(pygame.display, show, lambda: shown.append(np.array(on_screen())))
            try:
                runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
            finally:
                pygame.quit()
        return shown[1]

    def both(name):
        rainy = play(name)
        monkeypatch.setattr(LensRain, "draw", lambda *_, **__: None)
        return rainy, play(name)

    return both


@pytest.mark.parametrize(
    "name", ["fixed_function", "core_render_target", "moderngl_post_chain", "plain_surface", "split_screen"]
)
def test_the_road_shows_through_rain(wet_and_dry, name):
    rainy, dry = wet_and_dry(name)
    sky, tarmac = dry[60, 720].astype(int), dry[520, 670].astype(int)
    assert sky[2] > 150 > 110 > tarmac.max() and tarmac.min() > 30
    changed = wet(rainy, dry)
    assert 0.002 < changed.mean() < 0.8
    if name == "split_screen":
        left, right = (half.mean() for half in np.split(changed, 2, axis=1))
        assert right > 2 * left > 0
    if name == "plain_surface":
        assert not changed[20:50, 20:150].any()
