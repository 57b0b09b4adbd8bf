"""Each example game runs, and its picture differs from its own dry one where the rain should be."""

import runpy
from pathlib import Path

import moderngl
import numpy as np
import pygame
import pytest

from lensrain import GlassRain, LensRain, WorldRain

from ..rains import cover
from ..tools.scene import on_screen, wet

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def wet_and_dry(monkeypatch):
    """The second frame of an example with its rain, and with one kind's `draw` taken out."""
    monkeypatch.syspath_prepend(EXAMPLES)
    for kind in (LensRain, GlassRain, WorldRain):
        monkeypatch.setitem(kind.__init__.__kwdefaults__, "seed", 1)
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

    def both(name, kind=LensRain):
        rainy = play(name)
        monkeypatch.setattr(kind, "draw", lambda *_, **__: None)
        return rainy, play(name)

    return both


@pytest.mark.parametrize(
    "name",
    [
        "fixed_function",
        "core_render_target",
        "moderngl_post_chain",
        "plain_surface",
        "split_screen",
        "rally_mud",
    ],
)
def test_the_road_shows_through_rain(wet_and_dry, monkeypatch, name):
    covered, draw = [], LensRain.draw

    def noting_cover(rain, *arguments, **options):
        covered.append(cover(rain.drops))
        draw(rain, *arguments, **options)

    monkeypatch.setattr(LensRain, "draw", noting_cover)
    rainy, dry = wet_and_dry(name)
    sky, tarmac = dry[60, 720].astype(int), dry[520, 670].astype(int)
    assert sky[2] > 150 > 110 > tarmac.max() and tarmac.min() > 30
    changed = wet(rainy, dry)
    if name == "rally_mud":
        red, green, blue = rainy[changed].T.astype(int)
        assert 0.2 < ((red > green) & (green > blue + 8)).mean() < 0.9  # Mud, and clear rain beside it.
    else:
        # Blur spreads a drop past its radius, and over plain ground only its edges show.
        assert 0.25 < changed.mean() / np.mean(covered) < 2
    if name == "split_screen":
        left, right = (half.mean() for half in np.split(changed, 2, axis=1))
        assert right > 2 * left > 0
    if name == "plain_surface":
        assert not changed[20:50, 20:150].any()


def test_the_world_has_streaks_in_its_sky_and_puddles_on_its_ground(wet_and_dry):
    sky, ground = np.split(wet(*wet_and_dry("world_rain", WorldRain)), 2)
    assert 0.03 < sky.mean() < 0.09 and 0.1 < ground.mean() < 0.3


@pytest.mark.parametrize("kind", [GlassRain, WorldRain])
def test_the_cars_rain_is_on_its_glass_and_outside_and_not_in_the_cabin(wet_and_dry, kind):
    rainy, dry = wet_and_dry("car_cockpit", kind)
    changed, cabin = wet(rainy, dry), dry.max(axis=2) < 30
    cabin[len(cabin) // 4 : len(cabin) * 3 // 4] = (
        False  # There the other cars and the lamp posts are dark too.
    )
    assert changed[~cabin].mean() > 0.01
    assert cabin.mean() > 0.2 and not changed[cabin].any()
