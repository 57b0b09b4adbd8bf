"""The state guard: neutral state for our drawing, and the game's own put back afterwards.

Asking for state that a context lacks leaves an error that would raise in the game's next PyOpenGL call, so
each table is filtered once for its context. The guard never calls glGetError: a pending error is the game's.
"""

import ctypes
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from . import enums as GL
from .context import Context


class Setting(NamedTuple):
    """One piece of state."""

    read: Callable[[], tuple[Any, ...]]
    write: Callable[..., object]
    neutral: tuple[Any, ...] | None = None  # What the guarded code may assume; None if it assumes nothing.
    changes: bool = True  # False if the guarded code leaves it neutral, which often saves the write back.


class Guard:
    """`with guard:` makes its settings neutral, and restores them on the way out."""

    def __init__(self, context: Context, settings: Iterable[Setting], switches: Iterable[int] = ()) -> None:
        self._context = context
        self._settings = list(settings)
        self._switches = list(switches)
        self._undo: list[tuple[Callable[..., object], tuple[Any, ...]]] = []

    def __enter__(self) -> None:
        undo, switch = self._undo, self._context.switch
        for capability in filter(self._context.gl.IsEnabled, self._switches):
            switch(capability, False)
            undo.append((switch, (capability, True)))
        for read, write, neutral, changes in self._settings:
            value = read()
            if neutral is not None and value != neutral:
                write(*neutral)
            elif not changes:
                continue
            undo.append((write, value))

    def __exit__(self, *_: object) -> None:
        while self._undo:
            write, value = self._undo.pop()
            write(*value)


def draw_guard(context: Context, *, units: int, in_scene: bool = False) -> Guard:
    """The guard around a pass that uses the first `units` texture units.

    Inside it blending is off and set to premultiplied "over", and alpha is masked. The pass may change
    those three, the viewport, and the program, buffer, texture and framebuffer bindings. A pass `in_scene`
    draws among the game's geometry: it keeps the game's clip control and multisampling, and may also change
    the depth test, culling and cube maps.
    """
    settings = [*_drawing(context), *_bindings(context, units, in_scene)]
    if in_scene:
        return Guard(context, [*settings, *_scene(context)], _switches(context))
    if context.has((4, 5), "ARB_clip_control"):
        settings.append(_clip_origin(context))
    return Guard(context, settings, [*_switches(context), GL.MULTISAMPLE])


def transfer_guard(context: Context, *, reading: bool = False) -> Guard:
    """The guard around an upload of tightly packed pixels, or a read-back."""
    gl, prefix = context.gl, "PACK" if reading else "UNPACK"
    buffer, binding = (getattr(GL, f"PIXEL_{prefix}_BUFFER{suffix}") for suffix in ("", "_BINDING"))
    settings = [Setting(_integers(context, binding), partial(gl.BindBuffer, buffer), (0,), False)]
    for part in ("ALIGNMENT", "ROW_LENGTH", "SKIP_PIXELS", "SKIP_ROWS", "SWAP_BYTES"):
        name, neutral = getattr(GL, f"{prefix}_{part}"), int(part == "ALIGNMENT")
        settings.append(Setting(_integers(context, name), partial(gl.PixelStorei, name), (neutral,), False))
    if context.fixed_function:
        scales = (GL.RED_SCALE, GL.GREEN_SCALE, GL.BLUE_SCALE, GL.ALPHA_SCALE)
        for name in (*scales, GL.RED_BIAS, GL.GREEN_BIAS, GL.BLUE_BIAS, GL.ALPHA_BIAS, GL.MAP_COLOR):
            read = _vector(gl.GetFloatv, ctypes.c_float, name, 1)
            settings.append(Setting(read, partial(gl.PixelTransferf, name), (float(name in scales),), False))
    return Guard(context, settings)


def clear(context: Context) -> None:
    """Make the bound colour buffer transparent black, and keep the game's clear colour."""
    colour = _vector(context.gl.GetFloatv, ctypes.c_float, GL.COLOR_CLEAR_VALUE, 4)
    with Guard(context, [Setting(colour, context.gl.ClearColor, (0.0,) * 4, False)]):
        context.gl.Clear(GL.COLOR_BUFFER_BIT)


def _switches(context: Context) -> list[int]:
    """What glEnable can turn on that would spoil a pass."""
    table = {
        GL.SCISSOR_TEST: True,
        GL.STENCIL_TEST: True,
        GL.DEPTH_TEST: True,
        GL.CULL_FACE: True,
        GL.COLOR_LOGIC_OP: True,
        GL.DITHER: True,
        GL.POLYGON_SMOOTH: True,
        GL.POLYGON_OFFSET_FILL: True,
        GL.SAMPLE_ALPHA_TO_COVERAGE: True,
        GL.SAMPLE_ALPHA_TO_ONE: True,
        GL.SAMPLE_COVERAGE: True,
        GL.SAMPLE_MASK: context.has((3, 2), "ARB_texture_multisample"),
        GL.SAMPLE_SHADING: context.has((4, 0), "ARB_sample_shading"),
        GL.RASTERIZER_DISCARD: context.has((3, 0), "EXT_transform_feedback"),
        GL.FRAMEBUFFER_SRGB: context.has((3, 0), "ARB_framebuffer_sRGB", "EXT_framebuffer_sRGB"),
        GL.PRIMITIVE_RESTART: context.has((3, 1)),
        GL.ALPHA_TEST: context.fixed_function,
        GL.POLYGON_STIPPLE: context.fixed_function,
    }
    clip_planes = [GL.CLIP_DISTANCE0 + i for i in range(context.integer(GL.MAX_CLIP_DISTANCES))]
    return [capability for capability, supported in table.items() if supported] + clip_planes


def _drawing(context: Context) -> Iterator[Setting]:
    gl = context.gl
    vector = partial(_vector, gl.GetIntegerv, ctypes.c_int)
    blend_function = (GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA)
    blend_equation = (GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA)
    over = (GL.ONE, GL.ONE_MINUS_SRC_ALPHA) * 2

    def set_polygon_mode(front: int, back: int) -> None:
        gl.PolygonMode(GL.FRONT_AND_BACK, front)
        if back != front and context.fixed_function:
            gl.PolygonMode(GL.BACK, back)

    # A core context reports one polygon mode or two, depending on the driver.
    faces = 2 if context.fixed_function else 1
    polygon_mode = vector(GL.POLYGON_MODE, faces)
    fractional = context.has((4, 1))
    viewport = _vector(gl.GetFloatv, ctypes.c_float, GL.VIEWPORT, 4) if fractional else context.viewport

    yield Setting(viewport, context.set_viewport)
    yield _switch(context, GL.BLEND, (False,))
    yield Setting(_integers(context, *blend_function), context.set_blend_function, over)
    yield Setting(_integers(context, *blend_equation), context.set_blend_equation, (GL.FUNC_ADD,) * 2, False)
    yield Setting(vector(GL.COLOR_WRITEMASK, 4), context.set_colour_mask, (1, 1, 1, 0))
    yield Setting(lambda: polygon_mode() * (2 // faces), set_polygon_mode, (GL.FILL, GL.FILL), False)
    if context.fixed_function and context.has((3, 0)):
        clamp = partial(gl.ClampColor, GL.CLAMP_FRAGMENT_COLOR)
        yield Setting(_integers(context, GL.CLAMP_FRAGMENT_COLOR), clamp, (GL.FIXED_ONLY,), False)


def _bindings(context: Context, units: int, cube_maps: bool) -> Iterator[Setting]:
    gl = context.gl

    def use_program(name: int) -> None:
        # A program that was deleted while in use dies when another takes its place.
        gl.UseProgram(name if gl.IsProgram(name) else 0)

    yield Setting(_integers(context, GL.CURRENT_PROGRAM), use_program)
    for binding, bind in (
        (GL.DRAW_FRAMEBUFFER_BINDING, partial(gl.BindFramebuffer, GL.DRAW_FRAMEBUFFER)),
        (GL.READ_FRAMEBUFFER_BINDING, partial(gl.BindFramebuffer, GL.READ_FRAMEBUFFER)),
        (GL.ARRAY_BUFFER_BINDING, partial(gl.BindBuffer, GL.ARRAY_BUFFER)),
        (GL.ACTIVE_TEXTURE, gl.ActiveTexture),
    ):
        yield Setting(_integers(context, binding), bind)
    if context.has_vertex_arrays:
        yield Setting(_integers(context, GL.VERTEX_ARRAY_BINDING), gl.BindVertexArray)
    else:
        yield Setting(partial(_push_client_arrays, context), gl.PopClientAttrib)

    def read_unit(unit: int) -> tuple[int, int]:
        gl.ActiveTexture(GL.TEXTURE0 + unit)
        return unit, context.integer(GL.TEXTURE_BINDING_2D)

    def write_unit(unit: int, texture: int) -> None:
        gl.ActiveTexture(GL.TEXTURE0 + unit)
        gl.BindTexture(GL.TEXTURE_2D, texture)

    for unit in range(units):
        # Settings are read in order and restored in reverse, so the unit's own row must come first going
        # in. Going out, only the cube map needs the unit made active again.
        yield Setting(partial(read_unit, unit), write_unit)
        if context.has((3, 3), "ARB_sampler_objects"):
            yield Setting(_integers(context, GL.SAMPLER_BINDING), partial(gl.BindSampler, unit), (0,), False)
        if cube_maps:
            yield Setting(_integers(context, GL.TEXTURE_BINDING_CUBE_MAP), partial(_bind_cube, context, unit))


def _scene(context: Context) -> Iterator[Setting]:
    gl = context.gl
    for capability in (GL.DEPTH_TEST, GL.CULL_FACE, GL.TEXTURE_CUBE_MAP_SEAMLESS):
        yield _switch(context, capability, None)
    yield Setting(_integers(context, GL.DEPTH_FUNC), gl.DepthFunc)
    yield Setting(_integers(context, GL.DEPTH_WRITEMASK), gl.DepthMask, (0,))
    yield Setting(_integers(context, GL.CULL_FACE_MODE), gl.CullFace, (GL.BACK,))
    yield Setting(_integers(context, GL.FRONT_FACE), gl.FrontFace, (GL.CCW,))


def _clip_origin(context: Context) -> Setting:
    def write(origin: int) -> None:
        context.gl.ClipControl(origin, context.integer(GL.CLIP_DEPTH_MODE))

    return Setting(_integers(context, GL.CLIP_ORIGIN), write, (GL.LOWER_LEFT,), False)


def _push_client_arrays(context: Context) -> tuple[()]:
    """With no vertex array objects, put the game's arrays aside: they may be shorter than our draw."""
    context.gl.PushClientAttrib(GL.CLIENT_VERTEX_ARRAY_BIT)
    for array in (GL.VERTEX_ARRAY, GL.NORMAL_ARRAY, GL.COLOR_ARRAY, GL.TEXTURE_COORD_ARRAY):
        context.gl.DisableClientState(array)
    for attribute in range(context.integer(GL.MAX_VERTEX_ATTRIBS)):
        context.gl.DisableVertexAttribArray(attribute)
    return ()


def _bind_cube(context: Context, unit: int, texture: int) -> None:
    context.gl.ActiveTexture(GL.TEXTURE0 + unit)
    context.gl.BindTexture(GL.TEXTURE_CUBE_MAP, texture)


def _switch(context: Context, capability: int, neutral: tuple[bool] | None) -> Setting:
    is_enabled = context.gl.IsEnabled
    return Setting(lambda: (bool(is_enabled(capability)),), partial(context.switch, capability), neutral)


def _integers(context: Context, *names: int) -> Callable[[], tuple[int, ...]]:
    return lambda: tuple(map(context.integer, names))


def _vector(get: Callable[..., object], kind: Any, name: int, length: int) -> Callable[[], tuple[Any, ...]]:
    values = (kind * 4)()

    def read() -> tuple[Any, ...]:
        get(name, values)
        return tuple(values[:length])

    return read
