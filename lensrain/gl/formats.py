"""Which formats a driver can really draw into, filter and blend, and what to use in place of the others.

No extension promises it. A Raspberry Pi 4 has RGBA16 textures but cannot draw into them, and a Pi 3 accepts
the format and gives 8 bits. So each format is tried once in each context.
"""

import ctypes
from functools import partial
from typing import NamedTuple

from . import enums as GL
from .context import ES_3_0, Context
from .guard import Guard, GuardedValue
from .state import transfer_guard


class Format(NamedTuple):
    layout: int  # OpenGL ES takes only the layout and the type that go with the format.
    type: int
    bits: int = 8  # of red
    second_choice: int = GL.RGBA8


FORMATS = {
    GL.RGBA8: Format(GL.RGBA, GL.UNSIGNED_BYTE),
    GL.RGB8: Format(GL.RGB, GL.UNSIGNED_BYTE),
    GL.RGB565: Format(GL.RGB, GL.UNSIGNED_SHORT_5_6_5, 5),
    GL.SRGB8_ALPHA8: Format(GL.RGBA, GL.UNSIGNED_BYTE),
    GL.SRGB8: Format(GL.RGB, GL.UNSIGNED_BYTE, 8, GL.SRGB8_ALPHA8),
    GL.RGB10_A2: Format(GL.RGBA, GL.UNSIGNED_INT_2_10_10_10_REV, 10, GL.RGBA16),
    GL.RGBA16: Format(GL.RGBA, GL.UNSIGNED_SHORT, 16, GL.RGBA16F),
    GL.RGB16: Format(GL.RGB, GL.UNSIGNED_SHORT, 16, GL.RGBA16),
    GL.RGBA16F: Format(GL.RGBA, GL.FLOAT, 16),
    GL.RGB16F: Format(GL.RGB, GL.FLOAT, 16, GL.RGBA16F),
    GL.R11F_G11F_B10F: Format(GL.RGB, GL.FLOAT, 11, GL.RGBA16F),
    GL.RGBA32F: Format(GL.RGBA, GL.FLOAT, 32, GL.RGBA16F),
    GL.RGB32F: Format(GL.RGB, GL.FLOAT, 32, GL.RGBA32F),
    # These are never a target's colour.
    GL.R8: Format(GL.RED, GL.UNSIGNED_BYTE),
    GL.LUMINANCE8: Format(GL.LUMINANCE, GL.UNSIGNED_BYTE),
    GL.DEPTH24_STENCIL8: Format(GL.DEPTH_STENCIL, GL.UNSIGNED_INT_24_8),
}
SRGB_FORMATS = (GL.SRGB8, GL.SRGB8_ALPHA8)


def for_light(context: Context, *, above_white: bool = True) -> int:
    """The format for linear light. In 8 bits its dark shades would band, so those are sRGB and stop at white.

    Draw into it under `Target.encoding`.
    """
    best = first_usable(context, GL.RGBA16F if above_white else GL.RGBA16)
    return first_usable(context, GL.SRGB8_ALPHA8) if best == GL.RGBA8 else best


def for_filtered_light(context: Context) -> int:
    """The same, for a small picture that many pixels filter.

    llvmpipe widens each half float that it reads, which takes a quarter of a sprite's time. A GPU is quicker
    with half floats. The two pictures differ only by rounding.
    """
    if context.is_llvmpipe and not context.es and usable(context, GL.RGBA32F):
        return GL.RGBA32F
    return for_light(context)


def first_usable(context: Context, internal_format: int) -> int:
    """The format itself, or the best of its second choices."""
    while not usable(context, internal_format):
        internal_format = FORMATS[internal_format].second_choice
    return internal_format


def usable(context: Context, internal_format: int) -> bool:
    """Whether a target of this format can be drawn into, filtered and blended, with all of its bits."""
    known = context.usable_formats
    if internal_format not in known:
        known[internal_format] = _is_offered(context, internal_format) and _works(context, internal_format)
    return known[internal_format]


def _is_offered(context: Context, internal_format: int) -> bool:
    """What cannot be tried: naming an unknown format is an error, and filtering fails in silence."""
    match internal_format:
        case GL.RGBA32F | GL.RGB32F if context.es:
            needed = "EXT_color_buffer_float", "OES_texture_float_linear", "EXT_float_blend"
            return all(map(context.has_extension, needed))
        case GL.RGBA16F | GL.RGB16F | GL.RGBA32F | GL.RGB32F:
            return context.has_float_textures
        case GL.RGBA16 | GL.RGB16:
            return context.has((2, 1), "EXT_texture_norm16")
        case GL.RGB565:
            return context.has((4, 1), "ARB_ES2_compatibility", ES_3_0)
        case GL.SRGB8 | GL.SRGB8_ALPHA8:
            return context.es or context.has_srgb_switch
    return True


def _works(context: Context, internal_format: int) -> bool:
    gl, (layout, kind, wanted_bits, _) = context.gl, FORMATS[internal_format]
    bindings = [
        GuardedValue((GL.TEXTURE_BINDING_2D,), partial(gl.BindTexture, GL.TEXTURE_2D)),
        GuardedValue((GL.DRAW_FRAMEBUFFER_BINDING,), partial(gl.BindFramebuffer, GL.DRAW_FRAMEBUFFER)),
    ]
    attachment, bits = (GL.DRAW_FRAMEBUFFER, GL.COLOR_ATTACHMENT0), ctypes.c_int()
    texture, framebuffer = context.create("Texture"), context.create("Framebuffer")
    with Guard(context, bindings), transfer_guard(context):
        gl.BindTexture(GL.TEXTURE_2D, texture)
        gl.TexParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, GL.LINEAR)
        gl.TexImage2D(GL.TEXTURE_2D, 0, internal_format, 4, 4, 0, layout, kind, None)
        gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, framebuffer)
        gl.FramebufferTexture2D(*attachment, GL.TEXTURE_2D, texture, 0)
        if gl.CheckFramebufferStatus(GL.DRAW_FRAMEBUFFER) == GL.FRAMEBUFFER_COMPLETE:
            gl.GetFramebufferAttachmentParameteriv(
                *attachment, GL.FRAMEBUFFER_ATTACHMENT_RED_SIZE, ctypes.byref(bits)
            )
    context.delete("Framebuffer", framebuffer)
    context.delete("Texture", texture)
    return bits.value >= wanted_bits
