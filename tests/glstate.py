"""A full record of the GL state, and the hostile states that games leave behind."""

import ctypes
import os

import numpy as np

from .glhost import ES, GL, integer

_EVERYWHERE = """
    ACTIVE_TEXTURE ARRAY_BUFFER_BINDING ELEMENT_ARRAY_BUFFER_BINDING VERTEX_ARRAY_BINDING CURRENT_PROGRAM
    DRAW_FRAMEBUFFER_BINDING READ_FRAMEBUFFER_BINDING RENDERBUFFER_BINDING READ_BUFFER DRAW_BUFFER0
    DRAW_BUFFER1 VIEWPORT SCISSOR_BOX SCISSOR_TEST STENCIL_TEST STENCIL_FUNC STENCIL_WRITEMASK DEPTH_TEST
    DEPTH_FUNC DEPTH_WRITEMASK DEPTH_RANGE CULL_FACE CULL_FACE_MODE FRONT_FACE COLOR_WRITEMASK BLEND
    BLEND_COLOR BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA BLEND_DST_ALPHA BLEND_EQUATION_RGB
    BLEND_EQUATION_ALPHA POLYGON_MODE POLYGON_SMOOTH POLYGON_OFFSET_FILL RASTERIZER_DISCARD FRAMEBUFFER_SRGB
    DITHER COLOR_LOGIC_OP LOGIC_OP_MODE MULTISAMPLE SAMPLE_ALPHA_TO_COVERAGE SAMPLE_ALPHA_TO_ONE
    SAMPLE_COVERAGE SAMPLE_MASK SAMPLE_SHADING CLIP_ORIGIN CLIP_DEPTH_MODE CLIP_DISTANCE0 CLIP_DISTANCE5
    PRIMITIVE_RESTART PRIMITIVE_RESTART_INDEX TEXTURE_CUBE_MAP_SEAMLESS COLOR_CLEAR_VALUE
    PIXEL_PACK_BUFFER_BINDING PIXEL_UNPACK_BUFFER_BINDING PACK_ALIGNMENT PACK_ROW_LENGTH UNPACK_ALIGNMENT
    UNPACK_ROW_LENGTH UNPACK_SKIP_ROWS UNPACK_SKIP_PIXELS UNPACK_SWAP_BYTES TEXTURE_BINDING_2D
    TEXTURE_BINDING_CUBE_MAP SAMPLER_BINDING LINE_SMOOTH
"""
_FIXED_FUNCTION = """
    ALPHA_TEST POLYGON_STIPPLE LIGHTING FOG TEXTURE_2D CURRENT_COLOR MATRIX_MODE MODELVIEW_MATRIX
    PROJECTION_MATRIX RED_SCALE GREEN_BIAS ALPHA_SCALE MAP_COLOR CLAMP_FRAGMENT_COLOR VERTEX_ARRAY
    VERTEX_ARRAY_SIZE VERTEX_ARRAY_BUFFER_BINDING COLOR_ARRAY CLIENT_ATTRIB_STACK_DEPTH ATTRIB_STACK_DEPTH
"""
_PER_UNIT = ("TEXTURE_BINDING_2D", "TEXTURE_BINDING_CUBE_MAP", "SAMPLER_BINDING")
_PER_INDEX = ("BLEND", "COLOR_WRITEMASK", "BLEND_SRC_RGB", "BLEND_EQUATION_RGB", "VIEWPORT")


def _ask(function, *arguments):
    """The answer, or None if this context has no such state."""
    answer = (ctypes.c_float * 16)() if function is GL.glGetFloatv else (ctypes.c_int * 16)()
    function(*arguments, answer)
    return None if GL.glGetError() else list(answer)


def record():
    """Everything that a pass could have disturbed, by name."""
    assert GL.glGetError() == GL.GL_NO_ERROR
    names = (_EVERYWHERE + _FIXED_FUNCTION).split()
    state = {name: _ask(GL.glGetFloatv, getattr(GL, f"GL_{name}")) for name in names}
    active = integer(GL.GL_ACTIVE_TEXTURE)
    for i in range(8):
        GL.glActiveTexture(GL.GL_TEXTURE0 + i)
        for name in _PER_UNIT:
            state[name, i] = _ask(GL.glGetFloatv, getattr(GL, f"GL_{name}"))
        for name in _PER_INDEX if GL.glGetIntegeri_v else ():
            state[name, i] = _ask(GL.glGetIntegeri_v, getattr(GL, f"GL_{name}"), i)
        for part in ("ENABLED", "SIZE", "STRIDE", "BUFFER_BINDING"):
            state[part, i] = _ask(GL.glGetVertexAttribiv, i, getattr(GL, f"GL_VERTEX_ATTRIB_ARRAY_{part}"))
    GL.glActiveTexture(active)
    return state


def changes(before, after):
    return {name: (before[name], after[name]) for name in before if before[name] != after[name]}


def _enable(capability, *then):
    def apply():
        GL.glEnable(capability)
        if then:
            then[0](*then[1:])

    return apply


def _calls(*calls):
    return lambda: [function(*arguments) for function, *arguments in calls]


def _samplers():
    for unit in range(4):
        sampler = GL.glGenSamplers(1)
        GL.glSamplerParameteri(sampler, GL.GL_TEXTURE_MAG_FILTER, GL.GL_NEAREST)
        GL.glBindSampler(unit, sampler)


def _textures():
    for unit in range(6):
        GL.glActiveTexture(GL.GL_TEXTURE0 + unit)
        GL.glBindTexture(GL.GL_TEXTURE_2D, GL.glGenTextures(1))
        GL.glBindTexture(GL.GL_TEXTURE_CUBE_MAP, GL.glGenTextures(1))


def _buffer(target):
    def apply():
        GL.glBindBuffer(target, GL.glGenBuffers(1))
        GL.glBufferData(target, 16, None, GL.GL_STATIC_DRAW)

    return apply


def _program():
    program = GL.glCreateProgram()
    for stage, output in ((GL.GL_VERTEX_SHADER, "gl_Position"), (GL.GL_FRAGMENT_SHADER, "gl_FragColor")):
        shader = GL.glCreateShader(stage)
        GL.glShaderSource(shader, f"void main() {{ {output} = vec4(0.0); }}")
        GL.glCompileShader(shader)
        GL.glAttachShader(program, shader)
    GL.glLinkProgram(program)
    GL.glUseProgram(program)


def _client_arrays():
    GL.glBindBuffer(GL.GL_ARRAY_BUFFER, GL.glGenBuffers(1))
    GL.glBufferData(GL.GL_ARRAY_BUFFER, 64, np.zeros(16, np.float32), GL.GL_STATIC_DRAW)
    GL.glEnableClientState(GL.GL_VERTEX_ARRAY)
    for attribute in (1, 5):
        GL.glEnableVertexAttribArray(attribute)
        GL.glVertexAttrib4f(attribute, 1, 2, 3, 4)


def _clip_plane():
    GL.glEnable(GL.GL_CLIP_PLANE0)
    GL.glClipPlane(GL.GL_CLIP_PLANE0, (0, 0, 0, -1))


def _per_buffer_blending():
    GL.glEnablei(GL.GL_BLEND, 1)
    GL.glBlendFunci(1, GL.GL_DST_COLOR, GL.GL_ZERO)
    GL.glBlendEquationi(1, GL.GL_MAX)
    GL.glColorMaski(1, False, True, False, True)


# Each entry puts a compatibility context into a state that breaks a naive pass.
HOSTILE = {
    "scissor": _enable(GL.GL_SCISSOR_TEST, GL.glScissor, 3, 3, 5, 5),
    "stencil": _enable(GL.GL_STENCIL_TEST, GL.glStencilFunc, GL.GL_NEVER, 0, 0),
    "depth": _enable(GL.GL_DEPTH_TEST, GL.glDepthFunc, GL.GL_NEVER),
    "cull": _enable(GL.GL_CULL_FACE, GL.glCullFace, GL.GL_FRONT_AND_BACK),
    "colour mask": _calls((GL.glColorMask, False, True, False, True)),
    "blend function": _enable(GL.GL_BLEND, GL.glBlendFunc, GL.GL_ZERO, GL.GL_SRC_COLOR),
    "blend equation": _enable(GL.GL_BLEND, GL.glBlendEquation, GL.GL_FUNC_REVERSE_SUBTRACT),
    "per-buffer blending": _per_buffer_blending,
    "second viewport": _calls((GL.glViewportIndexedf, 1, 1, 2, 3, 4)),
    "wireframe": _calls((GL.glPolygonMode, GL.GL_FRONT_AND_BACK, GL.GL_LINE)),
    "polygon mode per face": _calls(
        (GL.glPolygonMode, GL.GL_FRONT, GL.GL_POINT), (GL.glPolygonMode, GL.GL_BACK, GL.GL_LINE)
    ),
    "stipple": _enable(GL.GL_POLYGON_STIPPLE, GL.glPolygonStipple, bytes(128)),
    "rasterizer discard": _enable(GL.GL_RASTERIZER_DISCARD),
    "samplers": _samplers,
    "textures": _textures,
    "framebuffer sRGB": _enable(GL.GL_FRAMEBUFFER_SRGB),
    "alpha test": _enable(GL.GL_ALPHA_TEST, GL.glAlphaFunc, GL.GL_NEVER, 0),
    "clip plane": _clip_plane,
    "logic op": _enable(GL.GL_COLOR_LOGIC_OP, GL.glLogicOp, GL.GL_INVERT),
    "alpha to coverage": _enable(GL.GL_SAMPLE_ALPHA_TO_COVERAGE),
    "alpha to one": _enable(GL.GL_SAMPLE_ALPHA_TO_ONE),
    "sample coverage": _enable(GL.GL_SAMPLE_COVERAGE, GL.glSampleCoverage, 0, False),
    "sample mask": _enable(GL.GL_SAMPLE_MASK, GL.glSampleMaski, 0, 0),
    "clip control": _calls((GL.glClipControl, GL.GL_UPPER_LEFT, GL.GL_ZERO_TO_ONE)),
    "primitive restart": _enable(GL.GL_PRIMITIVE_RESTART, GL.glPrimitiveRestartIndex, 1),
    "read framebuffer": lambda: GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, GL.glGenFramebuffers(1)),
    "read buffer": _calls((GL.glReadBuffer, GL.GL_NONE)),
    "unpack buffer": _buffer(GL.GL_PIXEL_UNPACK_BUFFER),
    "unpack layout": _calls(
        (GL.glPixelStorei, GL.GL_UNPACK_ROW_LENGTH, 7),
        (GL.glPixelStorei, GL.GL_UNPACK_SKIP_ROWS, 3),
        (GL.glPixelStorei, GL.GL_UNPACK_SKIP_PIXELS, 2),
        (GL.glPixelStorei, GL.GL_UNPACK_ALIGNMENT, 8),
    ),
    "pixel transfer": _calls(
        (GL.glPixelTransferf, GL.GL_RED_SCALE, 0.25), (GL.glPixelTransferf, GL.GL_GREEN_BIAS, 0.5)
    ),
    "program": _program,
    "vertex array": lambda: GL.glBindVertexArray(GL.glGenVertexArrays(1)),
    "client arrays": _client_arrays,
    "element buffer": _buffer(GL.GL_ELEMENT_ARRAY_BUFFER),
    "fixed-function lighting": _calls(
        *((GL.glEnable, on) for on in (GL.GL_LIGHTING, GL.GL_FOG, GL.GL_TEXTURE_2D))
    ),
}
_NOT_IN_ES = (
    *("second viewport", "wireframe", "polygon mode per face", "stipple", "alpha test", "clip plane"),
    *("logic op", "alpha to one", "sample mask", "primitive restart", "pixel transfer", "client arrays"),
    "fixed-function lighting",
)
if os.environ.get("ANGLE_DEFAULT_PLATFORM"):  # It has these only under names that end in EXT.
    _NOT_IN_ES += ("per-buffer blending", "clip control")
if ES:
    HOSTILE = {name: apply for name, apply in HOSTILE.items() if name not in _NOT_IN_ES}


def calm():
    """Turn off what would spoil a test's own blit and read-back."""
    for capability in (GL.GL_SCISSOR_TEST, GL.GL_RASTERIZER_DISCARD, GL.GL_FRAMEBUFFER_SRGB):
        GL.glDisable(capability)
    if not ES:
        GL.glPixelTransferf(GL.GL_RED_SCALE, 1)
        GL.glPixelTransferf(GL.GL_GREEN_BIAS, 0)
