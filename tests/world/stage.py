"""A camera and an empty frame for WorldRain's rendering tests."""

import numpy as np
from pyglm import glm

from lensrain import WorldRain

from .. import glhost
from ..glhost import GL

EYE = (0.0, 1.7, 0.0)
FOV_DEG = 60
PROJECTION = glm.perspective(glm.radians(FOV_DEG), glhost.SIZE[0] / glhost.SIZE[1], 0.01, 200)
FOCAL_PIXELS = glhost.SIZE[1] / 2 / np.tan(np.radians(FOV_DEG / 2))
BACKDROP = 0.1


def looking(direction=(0, -0.25, -1), eye=EYE):
    return glm.lookAt(glm.vec3(eye), glm.vec3(eye) + glm.vec3(direction), glm.vec3(0, 1, 0))


AHEAD = looking((0, 0, -1), (0, 0, 0))


def raining(seconds=0.3, **settings):
    rain = WorldRain(**{"seed": 1} | settings)
    rain.soak()
    rain.update(seconds)
    return rain


def clear(depth=1.0, backdrop=BACKDROP):
    GL.glClearColor(backdrop, backdrop, backdrop, 0.5)
    GL.glClearDepth(depth)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)


def picture(rain, view=None, projection=PROJECTION, **cleared):
    clear(**cleared)
    rain.draw(looking() if view is None else view, projection)
    return glhost.pixels()


def changed(pixels, backdrop=BACKDROP):
    return np.abs(pixels - backdrop).max(axis=2) > 0.012


def pixel_rays():
    """The unit ray through each pixel of a camera that looks along -z."""
    width, height = glhost.SIZE
    x, y = np.meshgrid(np.arange(width) + 0.5 - width / 2, height / 2 - 0.5 - np.arange(height))
    rays = np.stack([x, y, np.full(x.shape, -FOCAL_PIXELS)], axis=-1)
    return rays / np.linalg.norm(rays, axis=-1, keepdims=True)


def compass(side=64):
    """A cubemap whose colour in the direction d is (d + 1) / 2, from the table in OpenGL's specification."""
    t, s = (np.mgrid[:side, :side] + 0.5) / side * 2 - 1
    one = np.ones_like(s)
    faces = [(one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one)]
    return [(np.dstack(face) / np.sqrt(1 + s * s + t * t)[..., None] + 1) / 2 for face in faces]


def plain(level):
    return [np.full((1, 1, 3), float(level))] * 6


def schlick(cosine):
    head_on = (0.333 / 2.333) ** 2
    return head_on + (1 - head_on) * (1 - cosine) ** 5


def state_of(rain):
    """All that a caller can see."""
    names = "rate wind ground roofs density puddles cubemap lamps shape exposure magnify wetness".split()  # noqa: SIM905
    seen = [getattr(rain, name) for name in (*names, "quality", "up", "metre", "seed")] + [
        rain.drops,
        rain.splashes,
        *(part for cabin in rain.cabins for part in cabin),
    ]
    return [value.tobytes() if isinstance(value, np.ndarray) else value for value in seen]


def run(rain, seconds, fps=30, **camera):
    for _ in range(round(seconds * fps)):
        rain.update(1 / fps, **camera)
    return rain
