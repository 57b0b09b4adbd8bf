"""Short stories on a car's glass, each against a stored strip of its frames."""

import pytest
from pyglm import glm

from lensrain import GlassRain, Pane

from .. import glhost, scenes
from . import cars
from .panes import look, rained_on

SEAT = (-0.3, 1.2, 0)


def car(**options):
    mesh = cars.soup(cars.solid(cars.windscreen, 0.005), *map(cars.sheet, cars.WINDOWS[1:]))
    glass = GlassRain(Pane.from_mesh(*mesh, wipers=2), seed=1, **options)
    glass.update(2, speed=15, spray=0.6)
    return glass


def wiping_in_a_bend():
    glass = car(wind=(4, 0, 2), intensity=2.5)
    glass.wipe()
    for step in range(45):
        model = glm.rotate(0.015 * step, (0, 1, 0)) * glm.translate((40, 0, 0)) * glm.rotate(0.1, (0, 0, 1))
        glass.update(1 / 50, model=model)
        if step in (17, 44):
            yield rained_on(
                scenes.road(), glass, look((0.02 * step - 0.5, 1.15, -1), SEAT) * glm.inverse(model)
            )


def splashed_under_street_lamps():
    glass = car(sky=(0.2, 0.2, 0.35), lamps=[(-3, 4, -9, 8, 6, 3), (9, 3, -20, 9, 1, 1), (0, 3, 9, 0, 9, 0)])
    glass.exposure = [1, 0.3, 0.6, 0.6]
    glass.splash(0.6)
    for seconds, target in ((0.23, (-0.3, 1.25, -1)), (1.4, (0.6, 1.15, -0.6))):
        glass.update(seconds)
        yield rained_on(0.3 * scenes.road(), glass, glm.rotate(0.2, (0, 0, 1)) * look(target, SEAT))


def a_grid_from_outside():
    glass = car(intensity=2)
    glass.soak()
    grid = [glm.translate((1.4 * n, 0, 2.5 * n * n)) * glm.rotate(0.3 * n, (0, 1, 0)) for n in range(4)]
    for quality in ("high", "low"):
        glass.quality = quality
        yield rained_on(scenes.road(), glass, look((0.4, 1, 0), eye=(0.9, 1.7, -1.7)), models=grid)


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("story", [wiping_in_a_bend, splashed_under_street_lamps, a_grid_from_outside])
def test_a_story_looks_as_stored(story, assert_as_stored):
    glhost.inset_viewport()
    assert_as_stored(*story())
