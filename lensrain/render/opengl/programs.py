"""What the pass's shaders are built with: their texture units, generated includes and flags."""

from typing import NamedTuple

from ...gl.context import Context
from ...gl.frame import Frame, always_encodes
from ...gl.program import Uniforms, Variants
from ...water.simulation import Water
from .. import constants, optics
from . import vertex_data

# The last four serve only some frames, and a unit that is not used need not be guarded.
SAMPLERS = ("surround", "picture", "lamps", "sky", "glass", "coating", "captured", "shape")
SURROUND, PICTURE, LAMPS, SKY, GLASS, COATING, CAPTURED, SHAPE = range(len(SAMPLERS))


class Colours(NamedTuple):
    """How the game stores its colours. The pass works in linear light."""

    clipped: bool  # The scene stops at white.
    decode: bool  # The scene holds sRGB values.
    encode: bool  # So must the frame, and the shaders have to encode them.

    @staticmethod
    def of(context: Context, scene: Frame, frame: Frame, game_encodes: bool) -> "Colours":
        """Floats are linear, unless they go to a display's frame with nothing to encode them."""
        clipped = not scene.pixels.floating
        decode = clipped or not (frame.pixels.floating or game_encodes)
        return Colours(clipped, decode, (decode or game_encodes) and not always_encodes(context, frame))


class Shading(NamedTuple):
    """What the shaders that draw one view of the water are given."""

    steady: Uniforms  # They seldom change, so a program compares them as a whole.
    changing: Uniforms  # With each frame, or each view of a pane.
    flags: tuple[str, ...]


def variants(context: Context) -> Variants:
    return Variants(
        context, SAMPLERS, {"constants.glsl": constants.glsl(), "vertex_data.glsl": vertex_data.glsl()}
    )


def output_flags(water: Water, colours: Colours) -> tuple[str, ...]:
    """For a shader that draws water as the frame will hold it."""
    flags = []
    if water.glass.outline:
        flags.append("WINDSCREEN")
    if colours.encode:
        flags.append("ENCODE")
    if optics.is_tinted(water.profile):
        flags.append("TINTED")
    return tuple(flags)


def units_for_lens(water: Water) -> int:
    """How many texture units drawing this water on the lens uses."""
    if water.film.visible:
        return CAPTURED + 1
    if water.mist.visible:
        return COATING + 1
    return GLASS + 1 if water.glass.outline else SKY + 1
