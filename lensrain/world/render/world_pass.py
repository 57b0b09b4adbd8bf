"""Draws the rain among the game's geometry, from the ground up."""

from typing import NamedTuple

import numpy as np

from ...gl import enums as GL
from ...gl.context import Context
from ...gl.frame import Frame, bound_frame, draw_into
from ...gl.program import Program, Variants
from ...gl.state import draw_guard
from ...gl.texture import Texture
from ...gl.vertices import Quads
from ...physics import WATER_INDEX
from ..simulation import puddles
from ..simulation.physics import Reals
from ..simulation.stepping import Simulation
from . import air_batches, ground_batches
from .air_batches import Rows, as_rows
from .camera import Camera
from .gl_objects import CubemapTexture, Meshes
from .style import Lighting, Style

MINIMUM_GL = (3, 3)
# The number is compiled in, since a loop that does not unroll doubles the cost of a puddle. Fewer lamps are
# made up to it with black ones, so there are two sets of shaders: with lamps and without.
LAMP_SLOTS = 6

_SAMPLERS = ("cubemap", "bed_heights")
_CONSTANTS = [f"{name} {getattr(puddles, name)}" for name in ("PATTERN_SIZE", "HIGHEST_BED", "DAMP_MARGIN")]
_CONSTANTS.append(f"WATER_INDEX {WATER_INDEX}")
_PUDDLE = {"offset": 3, "uv": 2, "opacity": 1}
_RIPPLE = {"offset": 3, "radius": 1, "uv": 2, "puddle_strength": 1, "film_strength": 1}
_CROWN = {"offset": 3, "radius": 1, "progress": 1, "strength": 1, "opacity": 1}
_STREAK = {"offset": 3, "radius": 1, "trail": 3, "opacity": 1}
_DROP = _STREAK | {"axis": 3, "cosines_0": 4, "cosines_4": 4, "cosines_8": 4}
# Sends every vertex to one point, far to the side of the frame.
_BLIND_CAMERA = Camera(np.zeros(3), np.outer([1000.0, 0, 0, 1], [0, 0, 0, 1]), 1.0)


class DrawCall(NamedTuple):
    shader: str  # world/<shader>.vert and .frag
    attributes: dict[str, int]  # their widths, in the order of the batch's rows
    grid: tuple[int, int] | None = None  # each row is a mesh of this many squares round and along, or a quad
    per_pixel: bool = False  # whether flat water's reflection is found at each pixel, or only at the corners


_DRAW_CALLS = {
    "rough_puddles": DrawCall("puddle", _PUDDLE),
    "sharp_puddles": DrawCall("puddle", _PUDDLE, per_pixel=True),
    "small_ripples": DrawCall("ripple", _RIPPLE),
    "large_ripples": DrawCall("ripple", _RIPPLE, per_pixel=True),
    "crowns": DrawCall("crown", _CROWN, (30, 4)),
    "streaks": DrawCall("streak", _STREAK),
    "coarse_meshes": DrawCall("drop", _DROP, (10, 8)),
    "fine_meshes": DrawCall("drop", _DROP, (32, 32)),
}


class WorldPass:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._guard = draw_guard(context, units=len(_SAMPLERS), in_scene=True)
        self._variants = Variants(context, _SAMPLERS)
        self._buffers: dict[str, Quads | Meshes] = {}
        with self._guard:
            for name, call in _DRAW_CALLS.items():
                widths = list(call.attributes.values())
                self._buffers[name] = (
                    Meshes(context, widths, call.grid) if call.grid else Quads(context, widths)
                )
            self._cubemap = CubemapTexture(context)
            self._bed_heights = Texture(context, unit=_SAMPLERS.index("bed_heights"))
            self._bed_heights.upload(puddles.bed_heights())

    def draw(self, world: Simulation, camera: Camera, style: Style, lighting: Lighting) -> None:
        frame = bound_frame(self._context)
        if frame is None or (world.still and not (style.puddles and world.wetness)):
            return
        # Batches call the game's ground function, which must not run inside the guard.
        _, _, _, height = frame.rect
        batches = ground_batches.build(world, camera, style, height)
        batches |= air_batches.build(world, camera, style, height)
        lamps = _brightest_lamps(lighting, camera.eye, world.boxes.focus)
        self._submit(frame, batches, camera, lighting, lamps, world.wetness)

    def prepare(self, lighting: Lighting) -> None:
        """Drivers put off much of a shader's compiling until it is drawn with, so draw each out of sight."""
        frame = bound_frame(self._context)
        batches = {
            name: np.ones((1, sum(call.attributes.values())), np.float32)
            for name, call in _DRAW_CALLS.items()
        }
        for count in (0, LAMP_SLOTS):
            if frame is not None:
                self._submit(frame, batches, _BLIND_CAMERA, lighting, np.zeros((2, count, 3), np.float32), 0)
                continue
            with self._guard:  # A minimised window has nothing to draw into.
                self._cubemap.bind(lighting.faces)
                for call in _DRAW_CALLS.values():
                    self._program(call, count)

    def _submit(
        self,
        frame: Frame,
        batches: dict[str, Rows],
        camera: Camera,
        lighting: Lighting,
        lamps: Rows,
        wetness: float,
    ) -> None:
        gl = self._context.gl
        lamp_offsets, lamp_colours = lamps
        to_clip = np.ascontiguousarray(camera.to_clip, np.float32)
        to_cubemap = np.eye(4, dtype=np.float32)
        to_cubemap[:3, :3] = lighting.to_cubemap
        with self._guard:
            draw_into(self._context, frame)
            self._set_state()
            self._cubemap.bind(lighting.faces)
            self._bed_heights.bind()
            for name, call in _DRAW_CALLS.items():
                # Built even for an empty batch, or its first drop would stall some later frame.
                program, buffer = self._program(call, len(lamp_offsets)), self._buffers[name]
                if not len(rows := batches.get(name, np.empty(0, np.float32))):
                    continue
                program.use(
                    frame_size=frame.rect[2:],
                    zoom=camera.zoom,
                    glint=self._cubemap.glint,
                    wetness=wetness,
                    grid=call.grid or (0, 0),
                )
                for uniform, matrix in (("to_clip", to_clip), ("to_cubemap", to_cubemap)):
                    gl.UniformMatrix4fv(program.location(uniform), 1, True, matrix.ctypes.data)
                if len(lamp_offsets):
                    gl.Uniform3fv(program.location("lamp_offsets"), LAMP_SLOTS, lamp_offsets.ctypes.data)
                    gl.Uniform3fv(program.location("lamp_colours"), LAMP_SLOTS, lamp_colours.ctypes.data)
                buffer.upload(rows if call.grid else _as_quads(rows))
                buffer.draw()

    def _program(self, call: DrawCall, lamps: int) -> Program:
        files = f"world/{call.shader}.vert", f"world/{call.shader}.frag"
        switches = ["PER_PIXEL"] if call.per_pixel else []
        return self._variants.get(*files, call.attributes, f"LAMPS {lamps}", *switches, *_CONSTANTS)

    def _set_state(self) -> None:
        context = self._context
        context.switch(GL.BLEND, True)
        context.switch(GL.DEPTH_TEST, True)
        if not context.es:  # There it always is.
            context.switch(GL.TEXTURE_CUBE_MAP_SEAMLESS, True)
        reversed_depth = context.integer(GL.DEPTH_FUNC) in (GL.GREATER, GL.GEQUAL)
        context.gl.DepthFunc(GL.GEQUAL if reversed_depth else GL.LEQUAL)


def _brightest_lamps(lighting: Lighting, eye: Reals, focus: Reals) -> Rows:
    """(2, LAMP_SLOTS or 0, 3): the offsets, then the colours, of the lamps that light `focus` most."""
    positions, colours = lighting.lamp_positions, lighting.lamp_colours
    light = colours.sum(axis=0) / (1 + ((positions - focus[:, None]) ** 2).sum(axis=0))
    used = np.argsort(-light)[:LAMP_SLOTS]
    lamps = np.zeros((2, LAMP_SLOTS if len(used) else 0, 3), np.float32)
    lamps[:, : len(used)] = as_rows(positions[:, used] - eye[:, None]), as_rows(colours[:, used])
    return lamps


def _as_quads(rows: Rows) -> Rows:
    """A row for each corner. Software renderers draw that far faster than an instance for each quad."""
    return rows if rows.ndim == 3 else np.repeat(rows[:, None], 4, axis=1)
