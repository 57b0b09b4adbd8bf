"""No run of public calls with extreme values breaks the water on a pane, or the picture."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import GlassRain, Pane, Wiper

from .. import glhost, scenes
from ..glhost import GL
from ..water.test_random_calls import extreme_profile
from .panes import ARC, PROJECTION, SIDE, UPRIGHT, mesh, visor


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(6))
def test_extreme_calls_leave_finite_drops_and_colours(gl, seed):
    def pick(*values):
        return values[rng.integers(len(values))]

    def pose(reach):
        turn = glm.rotate(glm.dmat4(), rng.uniform(0, 7), glm.dvec3(*rng.normal(size=3)))
        return glm.translate(turn, glm.dvec3(*rng.normal(size=3) * reach))

    rng, wiper, size = np.random.default_rng(seed), Wiper(*ARC), (96, 54)
    panes = [Pane(UPRIGHT, wipers=[wiper]), Pane(SIDE / 20), Pane(*mesh(visor)[:2])]
    glass, model = GlassRain(panes, extreme_profile(rng), seed=seed), glm.dmat4()
    scene = scenes.night([(0.3, 0.3, 500.0)], size, radius=0.05)
    glhost.framebuffer(size, GL.GL_RGBA32F)
    for _ in range(25):
        model = pick(model, pose(pick(0, 1, 1e6)))
        glass.update(
            pick(0, 5e-324, 0.04, 0.2), model=model, speed=pick(None, 0, -1e308, 60), spray=pick(0, 1)
        )
        pick(
            lambda: glass.add_drop(UPRIGHT[rng.integers(4)], pick(1e-300, 0.01, 0.25)),
            lambda: glass.splash(pick(0, 1, 4)),
            lambda: setattr(wiper, "phase", pick(0, 1, rng.random())),
            lambda: setattr(glass, "profile", extreme_profile(rng)),
            lambda: setattr(glass, "intensity", pick(0, 4)),
            lambda: glass.restore(glass.snapshot()),
            pick(glass.wipe, glass.wipe, glass.clear),
        )()
        glhost.show(scene)
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
        glass.draw(pose(pick(0, 0.5, 30)) * glm.inverse(model), PROJECTION)
        drops, picture = glass.drops, glhost.pixels()
        assert all(np.isfinite(drops[field]).all() for field in drops.dtype.names)
        assert np.isfinite(picture).all() and picture.min() >= 0 and np.isfinite(wiper.blade).all()
