"""The tables of state that is guarded around a pass, an upload and a clear.

Asking for state that a context lacks leaves an error that would raise in the game's next PyOpenGL call, so
each table is filtered once for its context.
"""

from collections.abc import Iterator
from functools import partial

from . import enums as GL
from .context import Context
from .guard import Guard, Setting, integers, vector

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

    Inside it blending is off and set to OVER_KEEPING_ALPHA, and no channel is masked. The pass may change
    those three, the viewport, and the program, buffer, texture and framebuffer bindings. A pass `in_scene`
    draws among the game's geometry: it keeps the game's clip control and multisampling, and may also change
    the depth test, culling and cube maps. One that only `tests_depth` may change that test, and writes
    no depth. A pass that draws into nothing `multisampled` has less to guard.
    """
    settings = [*_drawing(context), *_bindings(context, units, in_scene)]
    switches = _switches(context) + _sample_switches(context) * multisampled
    if in_scene:
        return Guard(context, [*settings, *_scene(context)], [*switches, GL.POLYGON_OFFSET_FILL])
    if tests_depth:
        settings += _depth(context)
        switches.append(GL.POLYGON_OFFSET_FILL)
    if context.has((4, 5), "ARB_clip_control"):
        settings.append(_clip_origin(context))
    return Guard(context, settings, switches + [GL.MULTISAMPLE] * multisampled)


def transfer_guard(context: Context, *, reading: bool = False) -> Guard:
    """The guard around an upload of tightly packed pixels, or a read-back."""
    gl, prefix = context.gl, "PACK" if reading else "UNPACK"
    buffer, binding = (getattr(GL, f"PIXEL_{prefix}_BUFFER{suffix}") for suffix in ("", "_BINDING"))
    settings = [Setting(integers(context, binding), partial(gl.BindBuffer, buffer), (0,), False)]
    for part in ("ALIGNMENT", "ROW_LENGTH", "SKIP_PIXELS", "SKIP_ROWS", "SWAP_BYTES"):
        name, neutral = getattr(GL, f"{prefix}_{part}"), int(part == "ALIGNMENT")
        settings.append(Setting(integers(context, name), partial(gl.PixelStorei, name), (neutral,), False))
    if context.fixed_function:
        scales = (GL.RED_SCALE, GL.GREEN_SCALE, GL.BLUE_SCALE, GL.ALPHA_SCALE)
        for name in (*scales, GL.RED_BIAS, GL.GREEN_BIAS, GL.BLUE_BIAS, GL.ALPHA_BIAS, GL.MAP_COLOR):
            read = vector(context, name, 1, float)
            settings.append(Setting(read, partial(gl.PixelTransferf, name), (float(name in scales),), False))
    return Guard(context, settings)


def clear(context: Context) -> None:
    """Make the bound colour buffer transparent black, and keep the game's clear colour."""
    colour = vector(context, GL.COLOR_CLEAR_VALUE, 4, float)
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
        GL.POLYGON_SMOOTH: True,
        GL.LINE_SMOOTH: True,  # Softpipe applies it to triangles too.
        GL.RASTERIZER_DISCARD: context.has((3, 0), "EXT_transform_feedback"),
        GL.FRAMEBUFFER_SRGB: context.has((3, 0), "ARB_framebuffer_sRGB", "EXT_framebuffer_sRGB"),
        GL.PRIMITIVE_RESTART: context.has((3, 1)),
        GL.ALPHA_TEST: context.fixed_function,
        GL.POLYGON_STIPPLE: context.fixed_function,
    }
    clip_planes = [GL.CLIP_DISTANCE0 + i for i in range(context.integer(GL.MAX_CLIP_DISTANCES))]
    return [capability for capability, supported in table.items() if supported] + clip_planes


def _sample_switches(context: Context) -> list[int]:
    """The same, of what acts only on a multisampled buffer."""
    table = {
        GL.SAMPLE_ALPHA_TO_COVERAGE: True,
        GL.SAMPLE_ALPHA_TO_ONE: True,
        GL.SAMPLE_COVERAGE: True,
        GL.SAMPLE_MASK: context.has((3, 2), "ARB_texture_multisample"),
        GL.SAMPLE_SHADING: context.has((4, 0), "ARB_sample_shading"),
    }
    return [capability for capability, supported in table.items() if supported]


def _drawing(context: Context) -> Iterator[Setting]:
    gl = context.gl
    blend_function = (GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA)
    blend_equation = (GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA)

    def set_polygon_mode(front: int, back: int) -> None:
        gl.PolygonMode(GL.FRONT_AND_BACK, front)
        if back != front and context.fixed_function:
            gl.PolygonMode(GL.BACK, back)

    # A core context reports one polygon mode or two, depending on the driver.
    faces = 2 if context.fixed_function else 1
    polygon_mode = vector(context, GL.POLYGON_MODE, faces, int)

    yield Setting(
        vector(context, GL.VIEWPORT, 4, float if context.has((4, 1)) else int), context.set_viewport
    )
    yield _switch(context, GL.BLEND, (False,))
    yield Setting(integers(context, *blend_function), context.set_blend_function, OVER_KEEPING_ALPHA)
    yield Setting(integers(context, *blend_equation), context.set_blend_equation, (GL.FUNC_ADD,) * 2, False)
    yield Setting(vector(context, GL.COLOR_WRITEMASK, 4, int), context.set_colour_mask, (1, 1, 1, 1))
    if polygon_mode()[0]:
        yield Setting(lambda: polygon_mode() * (2 // faces), set_polygon_mode, (GL.FILL, GL.FILL), False)
    else:  # The core specifications up to 4.1 lack the query, and some drivers refuse it.
        gl.GetError()
    if context.fixed_function and context.has((3, 0)):
        clamp = partial(gl.ClampColor, GL.CLAMP_FRAGMENT_COLOR)
        yield Setting(integers(context, GL.CLAMP_FRAGMENT_COLOR), clamp, (GL.FIXED_ONLY,), False)


def _bindings(context: Context, units: int, cube_maps: bool) -> Iterator[Setting]:
    gl = context.gl

    def use_program(name: int) -> None:
        # A program that was deleted while in use dies when another takes its place.
        gl.UseProgram(name if name and gl.IsProgram(name) else 0)

    yield Setting(integers(context, GL.CURRENT_PROGRAM), use_program)
    for binding, bind in (
        (GL.DRAW_FRAMEBUFFER_BINDING, partial(gl.BindFramebuffer, GL.DRAW_FRAMEBUFFER)),
        (GL.READ_FRAMEBUFFER_BINDING, partial(gl.BindFramebuffer, GL.READ_FRAMEBUFFER)),
        (GL.ARRAY_BUFFER_BINDING, partial(gl.BindBuffer, GL.ARRAY_BUFFER)),
        (GL.ACTIVE_TEXTURE, gl.ActiveTexture),
    ):
        yield Setting(integers(context, binding), bind)
    if context.has_vertex_arrays:
        yield Setting(integers(context, GL.VERTEX_ARRAY_BINDING), gl.BindVertexArray)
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
            yield Setting(integers(context, GL.SAMPLER_BINDING), partial(gl.BindSampler, unit), (0,), False)
        if cube_maps:
            yield Setting(integers(context, GL.TEXTURE_BINDING_CUBE_MAP), partial(_bind_cube, context, unit))


def _depth(context: Context) -> Iterator[Setting]:
    yield _switch(context, GL.DEPTH_TEST, None)
    yield Setting(integers(context, GL.DEPTH_FUNC), context.gl.DepthFunc)
    yield Setting(integers(context, GL.DEPTH_WRITEMASK), context.gl.DepthMask, (0,))


def _scene(context: Context) -> Iterator[Setting]:
    gl = context.gl
    yield from _depth(context)
    for capability in (GL.CULL_FACE, GL.TEXTURE_CUBE_MAP_SEAMLESS):
        yield _switch(context, capability, None)
    yield Setting(integers(context, GL.CULL_FACE_MODE), gl.CullFace, (GL.BACK,))
    yield Setting(integers(context, GL.FRONT_FACE), gl.FrontFace, (GL.CCW,))


def _clip_origin(context: Context) -> Setting:
    def write(origin: int) -> None:
        context.gl.ClipControl(origin, context.integer(GL.CLIP_DEPTH_MODE))

    return Setting(integers(context, GL.CLIP_ORIGIN), write, (GL.LOWER_LEFT,), False)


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
