"""Draws the rain among the game's geometry, one layer at a time from the ground up."""

from typing import NamedTuple

import numpy as np

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import bound_frame, drawing_into
from ..gl.program import Program, Variants
from ..gl.state import draw_guard
from ..gl.texture import Texture
from ..gl.vertices import Quads
from . import batches, ground_batches, puddles
from .batches import Look, Rows
from .camera import Camera
from .cubemap import Faces
from .gl_objects import Meshes, Surroundings
from .laws import Floats
from .simulation import Simulation

MINIMUM_GL = (3, 3)

_SAMPLERS = ("surroundings", "beds")
_CONSTANTS = [f"{name} {getattr(puddles, name)}" for name in ("PATTERN_SIZE", "HIGHEST_BED", "DAMP_MARGIN")]
_STREAK = {"offset": 3, "radius": 1, "smear": 3, "opacity": 1}
_RING = {"offset": 3, "radius": 1, "place": 2, "strengths": 2}
_DROP = _STREAK | {"axis": 3, "terms_0": 4, "terms_4": 4, "terms_8": 4}


class Layer(NamedTuple):
    """One draw call."""

    shader: str  # world/<shader>.vert and .frag
    attributes: dict[str, int]  # their widths, in the order of the batch's rows
    grid: tuple[int, int] | None = None  # each row is a mesh of this many squares round and along, or a quad
    exact: bool = False  # the shader's dearer variant


_LAYERS = {
    "pools": Layer("puddle", {"offset": 3, "place": 2, "opacity": 1}),
    "small_rings": Layer("ripple", _RING),
    "large_rings": Layer("ripple", _RING, exact=True),
    "crowns": Layer("crown", {"offset": 3, "radius": 1, "progress": 1, "blow": 1, "opacity": 1}, (30, 4)),
    "streaks": Layer("streak", _STREAK),
    "coarse_meshes": Layer("drop", _DROP, (10, 8)),
    "fine_meshes": Layer("drop", _DROP, (32, 32)),
}


class Light(NamedTuple):
    faces: Faces
    lamps: Floats


class Renderer:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._guard = draw_guard(context, units=len(_SAMPLERS), in_scene=True)
        self._variants = Variants(context, _SAMPLERS)
        self._buffers: dict[str, Quads | Meshes] = {}
        with self._guard:
            for name, layer in _LAYERS.items():
                widths = list(layer.attributes.values())
                self._buffers[name] = (
                    Meshes(context, widths, layer.grid) if layer.grid else Quads(context, widths)
                )
            self._surroundings = Surroundings(context)
            self._beds = Texture(context, unit=_SAMPLERS.index("beds"))
            self._beds.upload(puddles.beds())

    def draw(self, world: Simulation, camera: Camera, look: Look, light: Light, with_puddles: bool) -> None:
        gl, frame = self._context.gl, bound_frame(self._context)
        if frame is None or (world.still and not (with_puddles and world.wetness)):
            return
        size = frame.rect[2:]
        # Batches call the game's ground function, which must not run inside the guard.
        rows = _batches(world, camera, look, size[1], with_puddles)
        offsets, colours = batches.lamps(light.lamps, camera, world.boxes.focus)
        to_clip = np.ascontiguousarray(camera.to_clip, np.float32)

        with self._guard, drawing_into(self._context, frame):
            self._set_state()
            self._surroundings.bind(light.faces)
            self._beds.bind()
            for name, layer in _LAYERS.items():
                # Built even for an empty layer, or its first drop would stall some later frame.
                program, buffer = self._program(layer, len(offsets)), self._buffers[name]
                if not len(rows.get(name, ())):
                    continue
                program.use(
                    frame_size=size,
                    zoom=camera.zoom,
                    glint=self._surroundings.glint,
                    wetness=world.wetness,
                    grid=layer.grid or (0, 0),
                )
                gl.UniformMatrix4fv(program.location("to_clip"), 1, True, to_clip.ctypes.data)
                if len(offsets):
                    gl.Uniform3fv(program.location("lamp_offsets"), len(offsets), offsets.ctypes.data)
                    gl.Uniform3fv(program.location("lamp_colours"), len(colours), colours.ctypes.data)
                buffer.upload(rows[name])
                buffer.draw()

    def _program(self, layer: Layer, lamps: int) -> Program:
        """The number of lamps is compiled in: a loop that does not unroll doubles the cost of a puddle."""
        files = f"world/{layer.shader}.vert", f"world/{layer.shader}.frag"
        variant = f"LAMPS {lamps}", f"EXACT {layer.exact:d}"
        return self._variants.get(*files, layer.attributes, *variant, *_CONSTANTS)

    def _set_state(self) -> None:
        context = self._context
        for capability in (GL.BLEND, GL.DEPTH_TEST, GL.TEXTURE_CUBE_MAP_SEAMLESS):
            context.switch(capability, True)
        reversed_depth = context.integer(GL.DEPTH_FUNC) in (GL.GREATER, GL.GEQUAL)
        context.gl.DepthFunc(GL.GEQUAL if reversed_depth else GL.LEQUAL)


def _batches(
    world: Simulation, camera: Camera, look: Look, height: int, with_puddles: bool
) -> dict[str, Rows]:
    rows = batches.drops(world, camera, look, height)._asdict()
    rows["streaks"] = _as_quads(rows["streaks"])
    impacts = ground_batches.impacts_in_view(world, camera)
    rows["crowns"] = ground_batches.crowns(impacts, world, camera, look, height)
    if with_puddles and world.wetness:
        rows["pools"] = ground_batches.pools(world, camera)
        rings = ground_batches.ripples(impacts, world, camera, look, height)
        rows["small_rings"], rows["large_rings"] = map(_as_quads, rings)
    return rows


def _as_quads(rows: Rows) -> Rows:
    """Each row four times. Software renderers draw that far faster than as many instances."""
    return np.repeat(rows[:, None], 4, axis=1)
