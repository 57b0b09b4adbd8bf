"""The game's own framebuffers and textures: their format, and drawing into them without harm."""

import contextlib
import ctypes
import functools
from typing import NamedTuple

from ..errors import GLError
from . import enums as GL
from .context import ES_3_0, Context

Rect = tuple[int, int, int, int]

_NOTHING_TO_UNDO = contextlib.nullcontext()
_LEFT = {GL.FRONT: GL.FRONT_LEFT, GL.BACK: GL.BACK_LEFT}  # As a read buffer, FRONT means FRONT_LEFT.


class PixelFormat(NamedTuple):
    floating: bool
    bits: int  # of red
    alpha: bool
    srgb: bool

    def exact(self) -> int:
        """The same internal format. Before OpenGL 4.4 multisampling resolves into no other."""
        if self.srgb:
            return GL.SRGB8_ALPHA8 if self.alpha else GL.SRGB8
        return _FORMATS.get((self.floating, self.bits, self.alpha), self.rgba_format())

    def rgba_format(self) -> int:
        """An RGBA format for the same values, with no sRGB decoding. Not 32-bit, which few GPUs filter."""
        if self.floating:
            return GL.RGBA16F
        return GL.RGBA16 if self.bits > 8 else GL.RGBA8


_FORMATS = {
    (False, 5, False): GL.RGB565,
    (False, 8, False): GL.RGB8,
    (False, 10, True): GL.RGB10_A2,
    (False, 10, False): GL.RGB10_A2,
    (False, 16, False): GL.RGB16,
    (True, 11, False): GL.R11F_G11F_B10F,
    (True, 16, False): GL.RGB16F,
    (True, 32, False): GL.RGB32F,
    (True, 32, True): GL.RGBA32F,
}


class Frame(NamedTuple):
    """A rectangle of one colour buffer."""

    framebuffer: int
    buffer: int
    rect: Rect
    pixels: PixelFormat
    multisampled: bool = False
    other_buffers: tuple[int, ...] = ()  # The rest of the framebuffer's draw buffers, if it has any.


def bound_frame(context: Context) -> Frame | None:
    """Where the game is drawing now, or None if that holds no pixels, as in a minimised window."""
    rect, buffer = context.viewport(), context.integer(GL.DRAW_BUFFER0)
    if min(rect[2:]) <= 0 or buffer == GL.NONE:
        return None
    framebuffer = context.integer(GL.DRAW_FRAMEBUFFER_BINDING)
    return (_examined if framebuffer else _examined_once)(context, framebuffer, buffer, rect)


def _examined(context: Context, framebuffer: int, buffer: int, rect: Rect) -> Frame:
    if context.gl.CheckFramebufferStatus(GL.DRAW_FRAMEBUFFER) != GL.FRAMEBUFFER_COMPLETE:
        raise GLError(
            f"the bound framebuffer ({framebuffer}) is incomplete: bind the one that holds the scene"
        )
    if not framebuffer and context.es:
        buffer = GL.BACK
    elif not framebuffer:
        back = buffer not in (GL.FRONT, GL.FRONT_LEFT) and context.integer(GL.DOUBLEBUFFER)
        buffer = GL.BACK_LEFT if back else GL.FRONT_LEFT
    if framebuffer or context.has((3, 0), ES_3_0):
        pixels = pixel_format(context, GL.DRAW_FRAMEBUFFER, buffer)
    else:  # Not every OpenGL 2.1 answers questions about the window's attachments.
        srgb = (
            context.has((3, 0), "EXT_framebuffer_sRGB")
            and context.integer(GL.FRAMEBUFFER_SRGB_CAPABLE_EXT) > 0
        )
        pixels = PixelFormat(False, 8, context.integer(GL.ALPHA_BITS) > 0, srgb)
    if pixels is None:
        raise GLError("the bound framebuffer holds integers, not colours: bind the one that holds the scene")
    if pixels.bits > 16 and not context.has((2, 1), "EXT_float_blend"):
        raise GLError("this driver cannot blend into 32-bit floats: draw the scene in 16-bit ones")
    count = context.max_draw_buffers if framebuffer else 1
    others = tuple(context.integer(GL.DRAW_BUFFER0 + nth) for nth in range(1, count))
    multisampled = context.integer(GL.SAMPLE_BUFFERS) > 0
    return Frame(framebuffer, buffer, rect, pixels, multisampled, others if any(others) else ())


# A context is made for one window format, whereas a game may change its own framebuffers at any time.
_examined_once = functools.lru_cache(maxsize=16)(_examined)


def encodes_srgb(context: Context, frame: Frame) -> bool:
    """Whether GL encodes what the game draws there. Ask outside a draw guard, which switches that off."""
    return frame.pixels.srgb and srgb_is_on(context)


def srgb_is_on(context: Context) -> bool:
    """Whatever is bound. Ask outside a draw guard. On an OpenGL ES that lacks the switch it is always on."""
    return bool(context.gl.IsEnabled(GL.FRAMEBUFFER_SRGB)) if context.has_srgb_switch else context.es


def always_encodes(context: Context, frame: Frame) -> bool:
    """Whether GL encodes even what is drawn there under a draw guard."""
    return frame.pixels.srgb and context.es and not context.has_srgb_switch


def srgb_conversion(context: Context, wanted: bool) -> contextlib.AbstractContextManager[None]:
    """Let GL convert sRGB buffers in the block. Use it under a draw guard."""
    return _SrgbSwitchedOn(context) if wanted and context.has_srgb_switch else _NOTHING_TO_UNDO


class _SrgbSwitchedOn:
    def __init__(self, context: Context) -> None:
        self._gl = context.gl

    def __enter__(self) -> None:
        self._gl.Enable(GL.FRAMEBUFFER_SRGB)

    def __exit__(self, *_: object) -> None:
        self._gl.Disable(GL.FRAMEBUFFER_SRGB)


def blit(
    context: Context,
    frame: Frame,
    source: Rect,
    destination: Rect,
    *,
    filtered: bool = False,
    ours: bool = False,
) -> None:
    """Copy part of `frame` to the bound draw framebuffer, which must not be multisampled.

    Use it under a draw guard. Before OpenGL 4.4, and on ES, drivers differ in whether a blit decodes sRGB.
    There only resolve an sRGB frame with it, and use `Target.copy_from` for any other copy.
    """
    # These two versions decode whatever the switch says, so the copy must be encoded again.
    decodes = frame.pixels.srgb and context.has((4, 2)) and not context.has((4, 4))
    read_from(context, frame, ours)
    with srgb_conversion(context, decodes):
        context.gl.BlitFramebuffer(
            *_corners(*source),
            *_corners(*destination),
            GL.COLOR_BUFFER_BIT,
            GL.LINEAR if filtered else GL.NEAREST,
        )


def read_from(context: Context, frame: Frame, ours: bool) -> None:
    """Under a draw guard. The read buffer belongs to the framebuffer, and one of `ours` has the right one."""
    gl, binding = context.gl, (GL.READ_FRAMEBUFFER, frame.framebuffer)
    gl.BindFramebuffer(*binding)
    games_choice = frame.buffer if ours else context.integer(GL.READ_BUFFER)
    if frame.buffer not in (games_choice, _LEFT.get(games_choice)):
        context.to_undo += [(gl.BindFramebuffer, binding), (gl.ReadBuffer, (games_choice,))]
        gl.ReadBuffer(frame.buffer)


def _corners(x: int, y: int, width: int, height: int) -> tuple[int, int, int, int]:
    return x, y, x + width, y + height


def draw_into(context: Context, frame: Frame) -> None:
    """Under a draw guard, send the drawing that follows to `frame`, and to none of the other draw buffers."""
    gl, binding = context.gl, (GL.DRAW_FRAMEBUFFER, frame.framebuffer)
    gl.BindFramebuffer(*binding)
    context.set_viewport(*frame.rect)
    if frame.other_buffers:
        buffers = (ctypes.c_uint * (1 + len(frame.other_buffers)))(frame.buffer, *frame.other_buffers)
        context.to_undo += [(gl.BindFramebuffer, binding), (gl.DrawBuffers, (len(buffers), buffers))]
        gl.DrawBuffers(1, buffers)


def pixel_format(context: Context, target: int, attachment: int) -> PixelFormat | None:
    """None for a buffer that holds no colours."""
    answer = ctypes.c_int()

    def ask(name: int) -> int:
        context.gl.GetFramebufferAttachmentParameteriv(target, attachment, name, ctypes.byref(answer))
        return answer.value

    kind = ask(GL.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE)
    if kind in (GL.INT, GL.UNSIGNED_INT):
        return None
    return PixelFormat(
        floating=kind == GL.FLOAT,
        bits=ask(GL.FRAMEBUFFER_ATTACHMENT_RED_SIZE),
        alpha=ask(GL.FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0,
        srgb=ask(GL.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL.SRGB,
    )
