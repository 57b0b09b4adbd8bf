"""From a profile to the settings of the refraction, for either renderer. See shaders/lens/optics.glsl."""

import math
from typing import NamedTuple

import numpy as np

from ..profiles import Profile
from . import srgb
from .defocus_atlas import OFFSET_CURVE
from .options import RenderOptions

PIXEL_BLUR = 0.6  # The disc that stands for one pixel, in pixels.
# How much of the frame's height one drop radius spans, at refraction 1, in the part of a drop that matters.
VIEW_PER_RADIUS = 0.28
WIDEST_BLUR = 0.14  # Of the scene in a drop, over the frame's height.
# Between these blurs a lamp's light moves from the picture inside a drop to a disc.
DISC_BLURS = (0.002, 0.004)
# In less blur than this the steps between mip levels are lost in the detail, so they are not blended.
SHARP_BLUR = 0.002
# A frame that stops at white has clipped its lamps. In the picture inside a drop they get this much back.
GLINT_GAIN = 9.0
# Over these values of linear light a pixel comes to count as a lamp's, if the frame stops at white or not.
CLIPPED_LAMPS, FLOAT_LAMPS = (0.74, 0.92), (1.0, 1.5)


class Optics(NamedTuple):
    aspect: float
    gain: tuple[float, float]  # The scale of the offsets in x and y.
    pull: tuple[float, float, float]  # Toward the frame's centre: sideways, from above, and from below.
    crescent: float
    edge_levels: tuple[float, float]
    curve: tuple[float, float]  # Decodes the stored offsets. Its straight part takes over with `evenness`.
    opacity: float
    joining: float
    slant: float
    tint: tuple[float, ...]  # In linear light.
    murk: float


def optics_of(profile: Profile, aspect: float, options: RenderOptions) -> Optics:
    (linear, cubic), scene_height = OFFSET_CURVE, options.scene_size[1]
    view = 2 * VIEW_PER_RADIUS * profile.refraction * (1 + profile.evenness / 2)
    return Optics(
        aspect=aspect,
        gain=(profile.refraction * aspect**profile.squeeze, profile.refraction),
        pull=(profile.pull, profile.pull * (1 - profile.sky_bias), profile.pull * (1 + 2 * profile.sky_bias)),
        crescent=profile.crescent,
        edge_levels=(
            math.log2(view * scene_height / 4 + 1e-3),
            math.log2(max(WIDEST_BLUR * scene_height, 1)),
        ),
        curve=(linear + cubic * profile.evenness, cubic * (1 - profile.evenness)),
        opacity=profile.opacity ** (1 - profile.murk),
        joining=profile.joining,
        slant=profile.slant * options.quality.slant,
        tint=tuple(srgb.decode(np.array(profile.tint, np.float32)).tolist()),
        murk=profile.murk,
    )


def is_tinted(profile: Profile) -> bool:
    return bool(profile.murk) or profile.tint != (1, 1, 1)


def with_pixel(blur: float, height: int) -> float:
    """The blur of a picture this many pixels high."""
    return math.hypot(blur, PIXEL_BLUR / height)


def share_in_discs(blur: float) -> float:
    least, full = DISC_BLURS
    return min(max((blur - least) / (full - least), 0.0), 1.0)
