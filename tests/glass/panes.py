"""Glass for the tests. The vehicle faces -z, with the eye at its origin."""

import numpy as np
from pyglm import glm

from lensrain import GlassRain, Pane

from .. import glhost
from ..glhost import GL
from ..rains import profile

UPRIGHT = np.array([(-0.6, -0.4, -1), (0.6, -0.4, -1), (0.6, 0.4, -1), (-0.6, 0.4, -1)])
RAKED = np.array([(-0.7, -0.2, -1), (0.7, -0.2, -1), (0.7, 0.25, -0.36), (-0.7, 0.25, -0.36)])
SIDE = np.array([(0.7, -0.2, -0.5), (0.7, -0.2, 0.5), (0.7, 0.3, 0.5), (0.7, 0.3, -0.5)])
REAR = RAKED * (1, 1, -1)
ARC = (0, -0.4, -1), (0.5, -0.35, -1), (-0.5, -0.35, -1)
PROJECTION = glm.perspective(glm.radians(60), 16 / 9, 0.05, 500)
SMOOTH = {"stutter": 0, "beads": 0, "evaporation": 0, "rivulets": 0, "tracks": 0}


def mesh(surface, columns=24, rows=12):
    """Vertices, triangles and uvs of surface(u, v), for u and v from -1 to 1."""
    u, v = np.meshgrid(np.linspace(-1, 1, columns + 1), np.linspace(-1, 1, rows + 1))
    first = np.arange(u.size).reshape(u.shape)[:-1, :-1].reshape(-1, 1)
    triangles = np.vstack([np.add(first, (0, 1, columns + 1)), np.add(first, (1, columns + 2, columns + 1))])
    return np.dstack(surface(u, v)).reshape(-1, 3), triangles, np.dstack([u, v]).reshape(-1, 2) / 2 + 0.5


def visor(u, v):
    """220 degrees of a cylinder of radius 0.5."""
    return 0.5 * np.sin(1.92 * u), 0.2 * v, -0.5 * np.cos(1.92 * u)


def dome(u, v):
    """Of radius 1."""
    return np.sin(0.7 * u) * np.cos(0.45 * v), np.sin(0.45 * v), -np.cos(0.7 * u) * np.cos(0.45 * v)


def dry_car(*panes, options=None, **changes):
    """No rain on these panes, each a Pane or its corners."""
    panes = [pane if isinstance(pane, Pane) else Pane(pane) for pane in panes]
    return GlassRain(panes, profile("cockpit", **SMOOTH | changes), intensity=0, seed=1, **options or {})


def dry(pane, *drops, options=None, **changes):
    """No rain, and these drops, each (position, radius)."""
    glass = dry_car(pane, options=options, **changes)
    for drop in drops:
        glass.add_drop(*drop)
    return glass


def look(target=(0, 0, -1), eye=(0, 0, 0)):
    return glm.lookAt(glm.vec3(*eye), glm.vec3(*target), glm.vec3(0, 1, 0))


def on_screen(point, view, projection=PROJECTION):
    x, y, _, w = projection * view * glm.vec4(*point, 1)
    return 0.5 + 0.5 * x / w, 0.5 - 0.5 * y / w


def depth_at(distance, projection=PROJECTION):
    _, _, z, w = projection * glm.vec4(0, 0, -distance, 1)
    return 0.5 + 0.5 * z / w


def rained_on(scene, glass, view=None, projection=PROJECTION, depth=1.0, **options):
    glhost.show(scene)
    GL.glClearDepth(depth)
    GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
    glass.draw(view or look(), projection, **options)
    return glhost.pixels()
