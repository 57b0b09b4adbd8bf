"""An option that is assigned later gives the same rain as one that was passed to the constructor."""

import numpy as np
import pytest

from lensrain import GlassRain, LensRain, Pane

from ..glass.panes import RAKED, SIDE
from ..rains import profile

SHARED = {"intensity": 0.4, "wind": (20, 0, 9), "top_speed": 25}
KINDS = {
    "lens": (LensRain, SHARED | {"seed": 5, "up": (0, 0, 1)}),
    "glass": (
        lambda **options: GlassRain([Pane(4 * RAKED), Pane(SIDE)], **options),
        SHARED | {"profile": profile("cockpit", rate=20, run_speed=0.6)},
    ),
}


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind in KINDS for name in KINDS[kind][1]])
def test_assigning_an_option_is_the_same_as_passing_it(kind, name):
    make, options = KINDS[kind]
    passed, assigned = make(**{"seed": 1, name: options[name]}), make(seed=1)
    setattr(assigned, name, options[name])
    for rain in (passed, assigned):
        rain.update(0.5, speed=20)
    assert len(passed.drops) and np.array_equal(passed.drops, assigned.drops)
