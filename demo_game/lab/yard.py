"""Draws the solid part of the lab: Phong-lit tarmac, the sky, the props and the lamps' halos."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL
from pyglm import glm

from lensrain import WorldRain

from ..art.mesh import COLOUR, GLOSS, GLOW, NORMAL, POSITION, Mesh
from ..gl import Geometry, Program, Texture, is_es, set_state, unit_square
from . import props
from .lights import LabLighting
from .props import LAMPS
from .skybox import SHADERS, Skybox

_HALF_MIST_RATE = 190.0  # mm/h of rain that half hides the horizon
_MIRRORED_UP_TO = 2.2  # metres; prop.frag has faded out what is higher
_GRAIN_SIDE = 512
_GRAIN_SIZES = (3.0, 22.0)  # in texels: the stones, and the stains


class Yard:
    def __init__(self) -> None:
        self.sky = Skybox()
        self._unlit_ground, self._lit_ground = (
            Program("ground.vert", "ground.frag", SHADERS, LAMPS=lamps) for lamps in (0, len(LAMPS))
        )
        self._solid, self._mirrored = (
            Program("prop.vert", "prop.frag", SHADERS, LAMPS=len(LAMPS), MIRRORED=mirrored)
            for mirrored in (0, 1)
        )
        self._halo = Program("halo.vert", "halo.frag", SHADERS)
        self._square = unit_square()
        self._grain = Texture(_grain(), mipmaps=True, repeat=True)
        mesh = props.build()
        self._props, self._low_props = (
            _geometry(mesh),
            _geometry(mesh.part(mesh.centres()[:, 1] < _MIRRORED_UP_TO)),
        )

    def draw(
        self, view: glm.mat4, projection: glm.mat4, light: LabLighting, rain: WorldRain, focus: float
    ) -> None:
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
            "roof_min": props.FOOTPRINT[::2],
            "roof_max": props.FOOTPRINT[1::2],
            "shelter_lamp": props.SHELTER_LAMP,
            "grain": self._grain.name,
        }
        set_state(depth=True)
        GL.glDepthFunc(GL.GL_LEQUAL)
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
        (self._lit_ground if light.lamps_on else self._unlit_ground).use(**shared)
        self._square.draw()
        self.sky.draw(view, projection, blurred=focus > 0, haze=light.haze, mist=mist)
        if focus:  # So far out of focus, nothing would be left of the props.
            return
        self._draw_props(shared)
        for lamp in LAMPS if light.lamps_on else ():
            self._halo.use(lamp=lamp, view=view, projection=projection, lamp_colour=light.lamp_colour)
            self._square.draw()

    def _draw_props(self, uniforms: Mapping[str, object]) -> None:
        set_state(blend=True, cull=True)
        GL.glFrontFace(GL.GL_CW)  # A mirror turns each triangle over.
        self._mirrored.use(**uniforms)
        self._low_props.draw()
        GL.glFrontFace(GL.GL_CCW)
        set_state(depth=True, cull=True)
        self._solid.use(**uniforms)
        self._props.draw()
        if not is_es():
            self._smooth_edges()
        set_state(depth=True, blend=True)

    def _smooth_edges(self) -> None:
        """The props once more as soft lines, which ES lacks: far cheaper than multisampling the frame."""
        set_state(depth=True, blend=True, cull=True)
        GL.glBlendFuncSeparate(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ZERO, GL.GL_ONE)
        GL.glEnable(GL.GL_LINE_SMOOTH)
        GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_LINE)
        self._props.draw()
        GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_FILL)
        GL.glDisable(GL.GL_LINE_SMOOTH)


def _geometry(mesh: Mesh) -> Geometry:
    return Geometry(
        [3, 3, 3, 1, 1], mesh.vertices[:, np.r_[POSITION, NORMAL, COLOUR, GLOSS, GLOW]], mesh.triangles
    )


def _grain() -> NDArray[np.uint8]:
    """Noise that tiles: the stones' slope in x and z, their height, and stains."""
    frequency = np.hypot(np.fft.fftfreq(_GRAIN_SIDE)[:, None], np.fft.rfftfreq(_GRAIN_SIDE))
    white = np.fft.rfft2(np.random.default_rng(0).normal(size=(2, _GRAIN_SIDE, _GRAIN_SIDE)))
    stones = np.fft.irfft2(white[0] * np.exp(-((frequency * 2 * _GRAIN_SIZES[0]) ** 2)))
    stains = np.fft.irfft2(white[1] / (1 + (frequency * 2 * _GRAIN_SIZES[1]) ** 2))
    slopes = [np.roll(stones, -1, axis) - np.roll(stones, 1, axis) for axis in (1, 0)]
    layers = np.stack([*slopes, stones, stains], axis=-1)
    return np.asarray(np.clip(128 + 40 * layers / layers.std(axis=(0, 1)), 0, 255), np.uint8)
