"""Bad input is refused by name, and changes nothing."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import GlassRain, LensRain, Pane, Wiper

from ..rains import run
from .panes import ARC, PROJECTION, SIDE, UPRIGHT, dome, look, mesh

VERTICES, TRIANGLES, UVS = mesh(dome)
SOUP = VERTICES[TRIANGLES].reshape(-1, 3)
SEAMED = (UVS[TRIANGLES] + (UVS[TRIANGLES][..., 0].mean(axis=1) > 0.5)[:, None, None]).reshape(-1, 2)
TUBE = mesh(lambda u, v: (np.sin(np.pi * u), v, np.cos(np.pi * u)))[:2]
TETRAHEDRON = np.vstack([np.zeros(3), np.eye(3)]), [(0, 1, 2), (0, 1, 3), (0, 2, 3), (1, 2, 3)]
REFUSED = [
    ("no area", lambda: Pane([(0, 0, 0), (1, 1, 1), (2, 2, 2)])),
    ("no area", lambda: Pane(np.ones((4, 3)))),
    ("no area", lambda: Pane(UPRIGHT, [(0, 0, 1)])),
    ("vertices.*three or more", lambda: Pane(UPRIGHT[:2])),
    ("vertices.*NaN", lambda: Pane(UPRIGHT * (1, np.nan, 1))),
    ("vertices.*shape", lambda: Pane(UPRIGHT[:, :2])),
    ("crosses itself", lambda: Pane(UPRIGHT[[0, 2, 1, 3]])),
    ("flat outline", lambda: Pane(TETRAHEDRON[0])),
    ("triangles.*0 to 3, not 4", lambda: Pane(UPRIGHT, [(0, 1, 4)])),
    ("triangles.*not -1", lambda: Pane(UPRIGHT, [(0, 1, -1)])),
    ("triangles.*not 0.5", lambda: Pane(UPRIGHT, [(0.5, 1, 2)])),
    ("triangles.*4 numbers", lambda: Pane(UPRIGHT, [0, 1, 2, 3])),
    ("triangles.*50,000", lambda: Pane(UPRIGHT, np.zeros((50_001, 3)))),
    ("cannot be unwrapped", lambda: Pane(*TUBE)),
    ("cannot be unwrapped.*closed", lambda: Pane(*TETRAHEDRON)),
    ("cannot be unwrapped.*pieces", lambda: Pane(np.vstack([UPRIGHT, SIDE]), [(0, 1, 2), (4, 5, 6)])),
    ("uvs.*one for each vertex", lambda: Pane(VERTICES, TRIANGLES, uvs=UVS[1:])),
    ("uvs.*area of its own", lambda: Pane(VERTICES, TRIANGLES, uvs=abs(UVS - 0.5))),
    ("uvs.*area of its own", lambda: Pane(VERTICES, TRIANGLES, uvs=0 * UVS)),
    ("uvs.*seam", lambda: Pane(SOUP, np.arange(len(SOUP)), uvs=SEAMED)),
    ("wiper.*within", lambda: Wiper(ARC[0], ARC[1], (1e200, 0, 0))),
    ("outward", lambda: Pane(UPRIGHT, outward=(0, 0, 0))),
    ("outward", lambda: Pane(UPRIGHT, outward=(0, 1, 0))),
    (r"wipers\[0\] is off its pane", lambda: Pane(UPRIGHT, wipers=[Wiper(*np.add(ARC, (3, 0, 0)))])),
    (r"wipers\[0\] is off its pane", lambda: Pane(UPRIGHT, wipers=[Wiper(*np.add(ARC, (0, 0, 0.5)))])),
    ("off its pane", lambda: Pane(UPRIGHT, wipers=[Wiper(ARC[0], ARC[1], (-0.4, -0.35, -0.7))])),
    (r"wipers need \(x, y, z\)", lambda: Pane(UPRIGHT, wipers=[Wiper((0, 0), (1, 0), (0, 1))])),
    ("wipers must be a list", lambda: Pane(UPRIGHT, wipers=Wiper(*ARC))),
    ("parked and swept", lambda: Wiper(ARC[0], ARC[1], ARC[1])),
    ("parked and swept", lambda: Wiper(ARC[0], ARC[0], ARC[1])),
    ("swept", lambda: Wiper(ARC[0], ARC[1], (1, 2))),
    ("inner", lambda: Wiper(*ARC, inner=1)),
    ("phase", lambda: setattr(Wiper(*ARC), "phase", 1.1)),
    ("panes must be a list", lambda: GlassRain(Pane(UPRIGHT))),
    ("panes must be a list", lambda: GlassRain([UPRIGHT])),
    ("wipers must be a list", lambda: Pane(UPRIGHT, wipers=[ARC])),
    ("panes must be 1 to 16", lambda: GlassRain([])),
    ("panes must be 1 to 16", lambda: GlassRain([Pane(UPRIGHT)] * 17)),
    ("set metre", lambda: GlassRain([Pane(UPRIGHT / 150)])),
    ("set metre", lambda: GlassRain([Pane(UPRIGHT)], metre=150)),
    ("metre must", lambda: GlassRain([Pane(UPRIGHT)], metre=-1)),
    ("1,024 points", lambda: Pane([(np.cos(turn), np.sin(turn), 1) for turn in np.linspace(0, 6, 1025)])),
    ("at most 16", lambda: Pane(UPRIGHT, wipers=[Wiper(*ARC) for _ in range(17)])),
    ("different ones", lambda: Pane(UPRIGHT, wipers=[Wiper(*ARC)] * 2)),
    (r"wipers\[1\] is off", lambda: Pane(UPRIGHT, wipers=[Wiper(*ARC), Wiper(*np.add(ARC, (0, 2, 0)))])),
    ("off its pane", lambda: Pane(UPRIGHT / 100, wipers=[Wiper(*np.add(ARC, (0, 0, 0.25)) / 100)])),
    ("parked and swept", lambda: Wiper((0, 0, 0), (1, 0, 0), (-2, 0, 0))),
    ("phase", lambda: setattr(Wiper(*ARC), "phase", -0.1)),
    ("off the frame", lambda: setattr(LensRain(), "wipers", [Wiper((0.5, 3), (0.9, 3), (0.5, 2.5))])),
    ("off the frame", lambda: setattr(LensRain(), "wipers", [Wiper((-2, 0.9), (-1.6, 0.9), (-2, 0.4))])),
    ("share one", lambda: GlassRain([Pane(UPRIGHT, wipers=[Wiper(*ARC)])] * 2)),
    ("set metre", lambda: GlassRain([Pane(100 * UPRIGHT)])),
    ("forward", lambda: GlassRain([Pane(UPRIGHT)], forward=(0, 0, 0))),
    ("not pixels", lambda: setattr(LensRain(), "wipers", [Wiper((640, 720), (900, 700), (400, 700))])),
    ("GlassRain", lambda: setattr(LensRain("cockpit"), "glass", [(0, 0), (1, 0), (-40, 1)])),
]
SINGULAR = glm.scale(glm.vec3(1, 0, 1))
REFUSED_CALLS = [
    ("model.*inverted", lambda glass: glass.update(0.1, model=SINGULAR, spray=1)),
    ("model.*NaN", lambda glass: glass.update(0.1, model=np.full((4, 4), np.nan))),
    ("speed", lambda glass: glass.update(0.1, model=glm.rotate(1, (0, 0, 1)), speed="fast")),
    ("spray", lambda glass: glass.update(0.1, spray=1.5)),
    ("sheltered", lambda glass: glass.update(0.1, sheltered="no")),
    (r"exposure\[0\].*0 to 1", lambda glass: setattr(glass, "exposure", [-0.5])),
    ("other panes", lambda glass: glass.restore(GlassRain([Pane(UPRIGHT * 0.9)]).snapshot())),
    ("dt", lambda glass: glass.update(-1)),
    ("view.*inverted", lambda glass: glass.draw(SINGULAR, PROJECTION)),
    ("projection.*inverted", lambda glass: glass.draw(look(), SINGULAR)),
    (r"models\[1\].*inverted", lambda glass: glass.draw(look(), PROJECTION, models=[look(), SINGULAR])),
    ("models must be a list", lambda glass: glass.draw(look(), PROJECTION, models=look())),
    ("models.*at most 256", lambda glass: glass.draw(look(), PROJECTION, models=[look()] * 257)),
    ("exposure.*each pane", lambda glass: setattr(glass, "exposure", [0, 0])),
    ("exposure.*each pane", lambda glass: setattr(glass, "exposure", 0)),
    (r"exposure\[0\].*0 to 1", lambda glass: setattr(glass, "exposure", [1.5])),
    ("source", lambda glass: glass.draw(look(), PROJECTION, source="scene")),
    ("position must lie on a pane", lambda glass: glass.add_drop((0, 0, -0.5), 0.01)),
    ("position must lie on a pane", lambda glass: glass.add_drop((2, 0, -1), 0.01)),
    ("radius", lambda glass: glass.add_drop((0, 0, -1), 0)),
    ("strength", lambda glass: glass.splash(9)),
    ("intensity", lambda glass: setattr(glass, "intensity", 5)),
    ("snapshot", lambda glass: glass.restore(LensRain().snapshot())),
    ("other panes", lambda glass: glass.restore(GlassRain([Pane(UPRIGHT, wipers=[Wiper(*ARC)])]).snapshot())),
    ("other panes", lambda glass: glass.restore(GlassRain([Pane(SIDE)]).snapshot())),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("cause", "build"), REFUSED)
def test_a_bad_shape_is_refused(cause, build):
    with pytest.raises((ValueError, TypeError), match=cause):
        build()


@pytest.mark.parametrize(("cause", "call"), REFUSED_CALLS)
def test_a_bad_call_changes_nothing(cause, call):
    glass, untouched = (GlassRain([Pane(UPRIGHT)], seed=1) for _ in range(2))
    with pytest.raises((ValueError, TypeError), match=cause):
        call(glass)
    assert np.array_equal(run(glass, 0.5), run(untouched, 0.5))
