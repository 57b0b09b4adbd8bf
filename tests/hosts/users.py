"""One of each class that owns GL objects, behind the same three calls."""

from typing import Any, NamedTuple

import numpy as np
from pyglm import glm

from lensrain import GlassRain, LensRain, Pane, RenderTarget, Wiper, WorldRain

from .. import glhost, scenes
from ..glass.panes import ARC, PROJECTION, UPRIGHT, look
from ..glhost import GL

SIZE = (160, 90)
SCENE = scenes.road(SIZE)
ROOF = [[(-1, 3, -4), (1, 3, -4), (1, 3, -2), (-1, 3, -2)]]


class User(NamedTuple):
    owner: Any

    def update(self, dt=0.1):
        if isinstance(self.owner, WorldRain):
            self.owner.rate += 1
            self.owner.update(dt)
        elif not isinstance(self.owner, RenderTarget):
            self.owner.update(dt, speed=50, spray=1)

    def draw(self):
        match self.owner:
            case RenderTarget():
                with self.owner:
                    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
                self.owner.present()
            case LensRain():
                self.owner.draw()
            case _:
                self.owner.draw(look() * glm.translate(glm.vec3(0, -0.1, 0)), PROJECTION)

    def picture(self):
        GL.glViewport(0, 0, *SIZE)
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
        glhost.show(SCENE)
        self.draw()
        assert GL.glGetError() == GL.GL_NO_ERROR
        picture = glhost.pixels()
        assert np.abs(picture - SCENE).max() > 0.1
        return picture


def _wet(rain):
    rain.soak()
    rain.splash(0.3)
    rain.wipe()
    rain.update(0.2)
    return User(rain)


def _world():
    world = WorldRain(seed=1, density=0.1, roofs=ROOF)
    world.soak()
    world.update(0.1)
    return User(world)


USERS = {
    "lens": lambda: _wet(LensRain("bike_mounted", seed=1)),
    "glass": lambda: _wet(
        GlassRain([Pane(UPRIGHT / (2, 2, 1), wipers=[Wiper(*np.divide(ARC, (2, 2, 1)))])], seed=1)
    ),
    "world": _world,
    "target": lambda: User(RenderTarget()),
}
