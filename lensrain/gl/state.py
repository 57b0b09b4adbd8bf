"""The tables of state that is guarded around a pass, an upload and a clear.

Asking for state that a context lacks leaves an error that would raise in the game's next PyOpenGL call, so
each table is filtered once for its context.
"""

from collections.abc import Iterator
from functools import partial

from . import enums as GL
from .context import ES_3_0, ES_3_1, ES_3_2, Context
from .guard import Guard, GuardedSwitch, GuardedValue

# Blend functions for premultiplied colour.
ADD = (GL.ONE,) * 4
OVER_KEEPING_ALPHA = (GL.ONE, GL.ONE_MINUS_SRC_ALPHA, GL.ZERO, GL.ONE)


def draw_guard(
    context: Context,
    *,
    units: int,
    multisampled: bool = True,
    in_scene: bool = False,
    tests_depth: bool = False,
) -> Guard:
    """The guard around a pass that uses the first `units` texture units.

    Inside it blending is off and set to OVER_KEEPING_ALPHA, no channel is masked, and clearing makes
    transparent black. The pass may change the first three, sRGB conversion, the viewport, and the program,
    buffer, texture and framebuffer bindings.

    A pass `in_scene` draws among the game's geometry: it keeps the game's clip control and multisampling, and
    may also change the depth test, culling and cube maps. One that only `tests_depth` may change that test,
    and writes no depth. Unless it draws `multisampled`, there is less to guard.
    """
    values = [*_drawing(context), *_bindings(context, units, in_scene)]
    off, changed = _switches(context), [GL.BLEND]
    if multisampled:
        off += _sample_switches(context)
    if context.has_srgb_switch:
        changed.append(GL.FRAMEBUFFER_SRGB)
    if in_scene or tests_depth:
        values += _depth(context)
        off.append(GL.POLYGON_OFFSET_FILL)
        changed.append(GL.DEPTH_TEST)
    if in_scene:
        values += _culling(context)
        changed.append(GL.CULL_FACE)
        if not context.es:
            changed.append(GL.TEXTURE_CUBE_MAP_SEAMLESS)
    else:
        if multisampled and not context.es:
            off.append(GL.MULTISAMPLE)
        if context.has_clip_control:
            clipping = GL.CLIP_ORIGIN, GL.CLIP_DEPTH_MODE
            values.append(GuardedValue(clipping, context.gl.ClipControl, (GL.LOWER_LEFT, None), False))
    switches = [GuardedSwitch(each, each in changed) for each in dict.fromkeys(off + changed)]
    return Guard(context, values, switches, draws=True)


def transfer_guard(context: Context, *, reading: bool = False) -> Guard:
    """The guard around an upload of tightly packed pixels, or a read-back."""
    gl, prefix = context.gl, "PACK" if reading else "UNPACK"
    buffer, binding = (getattr(GL, f"PIXEL_{prefix}_BUFFER{suffix}") for suffix in ("", "_BINDING"))
    values = [GuardedValue((binding,), partial(gl.BindBuffer, buffer), (0,), False)]
    parts = ["ALIGNMENT", "ROW_LENGTH", "SKIP_PIXELS", "SKIP_ROWS"]
    if not context.es:
        parts.append("SWAP_BYTES")
    for part in parts:
        name, neutral = getattr(GL, f"{prefix}_{part}"), int(part == "ALIGNMENT")
        values.append(GuardedValue((name,), partial(gl.PixelStorei, name), (neutral,), False))
    if reading and context.has((3, 0)):
        clamp = partial(gl.ClampColor, GL.CLAMP_READ_COLOR)
        values.append(GuardedValue((GL.CLAMP_READ_COLOR,), clamp, (GL.FIXED_ONLY,), False))
    if context.fixed_function:
        scales = (GL.RED_SCALE, GL.GREEN_SCALE, GL.BLUE_SCALE, GL.ALPHA_SCALE)
        for name in (*scales, GL.RED_BIAS, GL.GREEN_BIAS, GL.BLUE_BIAS, GL.ALPHA_BIAS, GL.MAP_COLOR):
            write = partial(gl.PixelTransferf, name)
            values.append(GuardedValue((name,), write, (float(name in scales),), False, "f"))
    return Guard(context, values)


def _switches(context: Context) -> list[int]:
    """What glEnable can turn on that would spoil a pass."""
    table = {
        GL.SCISSOR_TEST: True,
        GL.STENCIL_TEST: True,
        GL.DEPTH_TEST: True,
        GL.CULL_FACE: True,
        GL.COLOR_LOGIC_OP: not context.es,
        GL.POLYGON_SMOOTH: not context.es,
        GL.LINE_SMOOTH: not context.es,  # Softpipe applies it to triangles too.
        GL.RASTERIZER_DISCARD: context.has((3, 0), "EXT_transform_feedback", ES_3_0),
        GL.PRIMITIVE_RESTART: context.has((3, 1)),
        GL.ALPHA_TEST: context.fixed_function,
        GL.POLYGON_STIPPLE: context.fixed_function,
    }
    if context.has((2, 1), "EXT_clip_cull_distance"):
        table |= {GL.CLIP_DISTANCE0 + i: True for i in range(context.integer(GL.MAX_CLIP_DISTANCES))}
    return [capability for capability, supported in table.items() if supported]


def _sample_switches(context: Context) -> list[int]:
    """The same, of what acts only on a multisampled buffer."""
    table = {
        GL.SAMPLE_ALPHA_TO_COVERAGE: True,
        GL.SAMPLE_ALPHA_TO_ONE: not context.es,
        GL.SAMPLE_COVERAGE: True,
        GL.SAMPLE_MASK: context.has((3, 2), "ARB_texture_multisample", ES_3_1),
        GL.SAMPLE_SHADING: context.has((4, 0), "ARB_sample_shading", "OES_sample_shading", ES_3_2),
    }
    return [capability for capability, supported in table.items() if supported]


def _drawing(context: Context) -> Iterator[GuardedValue]:
    gl = context.gl
    blend_function = (GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA)
    blend_equation = (GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA)

    def set_polygon_mode(front: int, back: int = 0) -> None:
        gl.PolygonMode(GL.FRONT_AND_BACK, front)
        if back not in (0, front):
            gl.PolygonMode(GL.BACK, back)

    if not context.es and context.integer(GL.POLYGON_MODE):
        # A core context reports one mode or two, depending on the driver. The next answer covers a second.
        faces = 2 if context.fixed_function else 1
        yield GuardedValue((GL.POLYGON_MODE,), set_polygon_mode, (GL.FILL,) * faces, False, "i" * faces)
    elif not context.es:  # The core specifications up to 4.1 lack the query, and some drivers refuse it.
        gl.GetError()
    yield GuardedValue((GL.VIEWPORT,), context.set_viewport, layout="ffff" if context.has((4, 1)) else "iiii")
    yield GuardedValue(blend_function, context.set_blend_function, OVER_KEEPING_ALPHA)
    yield GuardedValue(blend_equation, context.set_blend_equation, (GL.FUNC_ADD,) * 2, False)
    yield GuardedValue((GL.COLOR_WRITEMASK,), context.set_colour_mask, (1,) * 4, layout="iiii")
    yield GuardedValue((GL.COLOR_CLEAR_VALUE,), gl.ClearColor, (0.0,) * 4, False, "ffff")
    if context.fixed_function and context.has((3, 0)):
        clamp = partial(gl.ClampColor, GL.CLAMP_FRAGMENT_COLOR)
        yield GuardedValue((GL.CLAMP_FRAGMENT_COLOR,), clamp, (GL.FIXED_ONLY,), False)


def _bindings(context: Context, units: int, cube_maps: bool) -> Iterator[GuardedValue]:
    gl = context.gl
    yield GuardedValue((GL.DRAW_FRAMEBUFFER_BINDING,), partial(gl.BindFramebuffer, GL.DRAW_FRAMEBUFFER))
    yield GuardedValue((GL.READ_FRAMEBUFFER_BINDING,), partial(gl.BindFramebuffer, GL.READ_FRAMEBUFFER))
    yield GuardedValue((GL.ARRAY_BUFFER_BINDING,), partial(gl.BindBuffer, GL.ARRAY_BUFFER))
    if context.has_vertex_arrays:
        yield GuardedValue((GL.VERTEX_ARRAY_BINDING,), gl.BindVertexArray)
    for unit in range(units):
        yield GuardedValue((GL.TEXTURE_BINDING_2D,), partial(gl.BindTexture, GL.TEXTURE_2D), unit=unit)
        if cube_maps:
            bind = partial(gl.BindTexture, GL.TEXTURE_CUBE_MAP)
            yield GuardedValue((GL.TEXTURE_BINDING_CUBE_MAP,), bind, unit=unit)
        if context.has((3, 3), "ARB_sampler_objects", ES_3_0):
            yield GuardedValue((GL.SAMPLER_BINDING,), partial(gl.BindSampler, unit), (0,), False, unit=unit)


def _depth(context: Context) -> Iterator[GuardedValue]:
    yield GuardedValue((GL.DEPTH_FUNC,), context.gl.DepthFunc)
    yield GuardedValue((GL.DEPTH_WRITEMASK,), context.gl.DepthMask, (0,))


def _culling(context: Context) -> Iterator[GuardedValue]:
    yield GuardedValue((GL.CULL_FACE_MODE,), context.gl.CullFace, (GL.BACK,))
    yield GuardedValue((GL.FRONT_FACE,), context.gl.FrontFace, (GL.CCW,))
