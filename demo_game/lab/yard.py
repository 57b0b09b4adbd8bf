"""The solid part of the lab: Phong-lit tarmac, street lamps, and a canopy to stand under."""

import itertools

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL
from pyglm import glm

from lensrain import WorldRain

from ..gl import Geometry, Program, Texture, set_state, unit_square
from .lights import Light, Triple
from .skybox import SHADERS, Skybox

LAMPS = ((-1.9, 4.2, -8.2), (4.6, 4.2, -15.0), (-9.5, 4.2, -19.0), (3.0, 4.2, 7.0))
# Where the canopy stands: from x, to x, from z, to z.
_LEFT, _RIGHT, _BACK, _FRONT = 3.6, 8.2, -9.6, -6.2
_EAVES, _ROOF_TOP = 2.55, 2.7
CANOPY = [(x, _ROOF_TOP, z) for x, z in ((_LEFT, _BACK), (_RIGHT, _BACK), (_RIGHT, _FRONT), (_LEFT, _FRONT))]

_STEEL, _PAINT, _WOOD = (0.16, 0.17, 0.19, 0.0), (0.13, 0.24, 0.25, 0.0), (0.44, 0.32, 0.22, 0.0)
_BULB = (0.7, 0.7, 0.66, 1.0)  # the fourth number is how much it shines
_PLANKS, _PLANK = 15, 0.155  # how many, and how wide
_HALF_MIST_RATE = 190.0  # mm/h of rain that half hides the horizon
_GRAIN_SIDE = 512
_GRAIN_SIZES = (3.0, 22.0)  # in texels: the stones, and the stains


def under_canopy(point: glm.vec3) -> bool:
    return _LEFT < point.x < _RIGHT and _BACK < point.z < _FRONT and point.y < _ROOF_TOP


def gutter_point(share: float) -> Triple:
    """A place just off the canopy's front edge, from which it drips."""
    return _LEFT + share * (_RIGHT - _LEFT), _EAVES, _FRONT + 0.03


class Yard:
    def __init__(self) -> None:
        self.sky = Skybox()
        self._unlit_ground, self._lit_ground = (
            Program("ground.vert", "ground.frag", SHADERS, LAMPS=lamps) for lamps in (0, len(LAMPS))
        )
        self._solid = Program("prop.vert", "prop.frag", SHADERS, LAMPS=len(LAMPS))
        self._halo = Program("halo.vert", "halo.frag", SHADERS)
        self._square = unit_square()
        self._grain = Texture(_grain(), mipmaps=True, repeat=True)
        vertices = np.concatenate(_props())
        triangles = np.arange(0, len(vertices), 4)[:, None, None] + np.array([[0, 1, 2], [2, 1, 3]])
        self._props = Geometry([3, 3, 4], vertices, triangles.reshape(-1, 3))

    def draw(self, view: glm.mat4, projection: glm.mat4, light: Light, rain: WorldRain, focus: float) -> None:
        """`focus` is the distance that is sharp in the close view, or 0 if everything is."""
        mist = rain.rate / (rain.rate + _HALF_MIST_RATE)
        shared = {
            **light._asdict(),
            "to_clip": projection * view,
            "eye": glm.inverse(view)[3].xyz,
            "lamps": LAMPS,
            "wetness": rain.wetness,
            "mist": mist,
            "focus": focus,
            "canopy": (_LEFT, _BACK, _RIGHT, _FRONT),
        }
        set_state(depth=True)
        GL.glDepthFunc(GL.GL_LEQUAL)
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
        if not focus:  # so far out of focus, nothing would be left of them
            self._solid.use(**shared)
            self._props.draw()
        (self._lit_ground if light.lamps_on else self._unlit_ground).use(grain=self._grain.name, **shared)
        self._square.draw()
        self.sky.draw(view, projection, blurred=focus > 0, haze=light.haze, mist=mist)
        set_state(depth=True, blend=True)
        if not focus:
            self._smooth_edges()
        for lamp in LAMPS if light.lamps_on and not focus else ():
            self._halo.use(lamp=lamp, view=view, projection=projection, lamp_colour=light.lamp_colour)
            self._square.draw()

    def _smooth_edges(self) -> None:
        """The props again, as soft lines: far cheaper than multisampling the whole frame."""
        GL.glBlendFuncSeparate(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ZERO, GL.GL_ONE)
        GL.glEnable(GL.GL_LINE_SMOOTH)
        GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_LINE)
        self._solid.use()
        self._props.draw()
        GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_FILL)
        set_state(depth=True, blend=True)


def _props() -> list[NDArray[np.float64]]:
    boxes = []
    for x, y, z in LAMPS:
        post = x + 0.9 * np.sign(x)
        boxes += [
            _box((post, 0.45, z), (0.15, 0.9, 0.15), _STEEL),
            _box((post, y / 2 + 0.08, z), (0.085, y + 0.16, 0.085), _STEEL),
            _box(((post + x) / 2, y + 0.13, z), (0.9, 0.05, 0.05), _STEEL),
            _box((x, y + 0.1, z), (0.6, 0.09, 0.26), _STEEL),
            _box((x, y + 0.03, z), (0.46, 0.06, 0.2), _BULB),
        ]
    x, z, width = (_LEFT + _RIGHT) / 2, (_BACK + _FRONT) / 2, _RIGHT - _LEFT
    boxes.append(_box((x, (_EAVES + _ROOF_TOP) / 2, z), (width, _ROOF_TOP - _EAVES, _FRONT - _BACK), _PAINT))
    for leg_x, leg_z in itertools.product((_LEFT + 0.25, _RIGHT - 0.25), (_BACK + 0.25, _FRONT - 0.25)):
        boxes.append(_box((leg_x, _EAVES / 2, leg_z), (0.1, _EAVES, 0.1), _PAINT))
    shades = np.random.default_rng(1).uniform(0.7, 1.2, _PLANKS)
    for y, shade in zip(0.3 + _PLANK * np.arange(_PLANKS), shades, strict=True):
        boxes.append(_box((x, y, _BACK + 0.25), (width - 0.5, _PLANK, 0.03), tuple(shade * np.array(_WOOD))))
    boxes.append(_box((x, 0.46, _BACK + 0.6), (width - 1.4, 0.05, 0.45), _WOOD))
    boxes += [_box((x + side, 0.22, _BACK + 0.6), (0.06, 0.44, 0.4), _STEEL) for side in (-1.3, 1.3)]
    return boxes


def _box(middle: Triple, size: Triple, material: tuple[float, ...]) -> NDArray[np.float64]:
    """Four vertices for each face: position, normal, material."""
    rows = []
    for axis, side, u, v in itertools.product(range(3), (-1, 1), (-1, 1), (-1, 1)):
        corner, normal = np.roll([side, u, v], axis), np.roll([side, 0, 0], axis)
        rows.append([*(middle + corner * size / 2), *normal, *material])
    return np.array(rows)


def _grain() -> NDArray[np.uint8]:
    """Noise that tiles: the stones' slope in x and z, their height, and stains."""
    frequency = np.hypot(np.fft.fftfreq(_GRAIN_SIDE)[:, None], np.fft.rfftfreq(_GRAIN_SIDE))
    white = np.fft.rfft2(np.random.default_rng(0).normal(size=(2, _GRAIN_SIDE, _GRAIN_SIDE)))
    stones = np.fft.irfft2(white[0] * np.exp(-((frequency * 2 * _GRAIN_SIZES[0]) ** 2)))
    stains = np.fft.irfft2(white[1] / (1 + (frequency * 2 * _GRAIN_SIZES[1]) ** 2))
    slopes = [np.roll(stones, -1, axis) - np.roll(stones, 1, axis) for axis in (1, 0)]
    layers = np.stack([*slopes, stones, stains], axis=-1)
    return np.asarray(np.clip(128 + 40 * layers / layers.std(axis=(0, 1)), 0, 255), np.uint8)
