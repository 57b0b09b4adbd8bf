"""From a profile to the settings of the refraction, for either renderer. See shaders/lens/optics.glsl."""

import functools
import math
from typing import NamedTuple

import numpy as np

from ..profiles import Profile
from . import srgb
from .defocus.defocus_atlas import OFFSET_CURVE
from .options import RenderOptions

PIXEL_BLUR = 0.6  # The disc that stands for one pixel, in pixels.
# How much of the frame's height one drop radius spans, at refraction 1, in the part of a drop that matters.
VIEW_PER_RADIUS = 0.55
WIDEST_BLUR = 0.18  # Of the scene in a drop, over the frame's height.
AVERAGED_LEVELS = 2.0  # A drop that is one flat disc looks at a mip level this much coarser still.
MIST_BLUR = 1 / 7  # How far mist scatters the nearby scene, in frame heights.
# The shares of the sky in the water's light, at `crescent` 1. Water whose view is too narrow to reach the sky
# in the surround needs more of a highlight. Its refraction is below WIDE_REFRACTION.
NARROW_HIGHLIGHT, WIDE_HIGHLIGHT, WIDE_REFRACTION = 0.75, 0.3, 1.1
GLOW = 0.11  # In a drop so blurred that it is one flat disc.
HAZE = 0.12  # In mist.
SKY_SLOPE = 2.0  # In a wide view. A narrow one has its highlight all over the frame, as flat art needs.
# From outside, water only reflects the sky.
# From outside, water only reflects the sky.
OUTSIDE_SHEEN, OUTSIDE_HIGHLIGHT, OUTSIDE_HAZE = 0.025, 0.3, 0.15
# A rim reflects this much of the ground's light, so it is dark over tarmac and pale over snow.
RIM_LIGHT = 0.7
BLOOM = 1.5  # With this, white over a dark scene blends about as it would in linear light.
BEHIND_METRES = 0.08  # From outside, water shows what lies about this far behind it.
# Between these blurs a lamp's light moves from the picture inside a drop to a disc.
DISC_BLURS = (0.002, 0.004)
# In less blur than this the steps between mip levels are lost in the detail, so they are not blended.
SHARP_BLUR = 0.002
# A frame that stops at white has clipped its lamps. Their glints get this much back, and their discs this.
GLINT_GAIN, CLIPPED_LAMP_GAIN = 2.0, 60.0
# Over these values of linear light a pixel comes to count as a lamp's, if the frame stops at white or not.
CLIPPED_LAMPS, FLOAT_LAMPS = (0.3, 0.92), (1.0, 1.5)


class Optics(NamedTuple):
    aspect: float
    gain: tuple[float, float]  # The scale of the offsets in x and y.
    pull: tuple[float, float, float]  # Toward the frame's centre: sideways, from above, and from below.
    # The shares of the sky in a flat disc, in mist, in water that is tilted toward the sky, and in all water.
    glow: float
    haze: float
    highlight: float
    sheen: float
    sky_slope: float  # How much more of the sky water sees for each frame height above the horizon.
    rim_light: float  # The most light that a totally reflecting rim shows, over the ground's.
    bloom: float  # How much further white water's blurred edge spreads.
    # The surround's mip level at depth 1, the coarsest that depth leads to, and what a flat disc adds.
    edge_levels: tuple[float, float, float]
    mist_level: float
    curve: tuple[float, float]  # Decodes the stored offsets. Its straight part takes over with `evenness`.
    opacity: float
    joining: float
    slant: float
    tint: tuple[float, ...]  # In linear light.
    murk: float


@functools.lru_cache(maxsize=16)
def optics_of(profile: Profile, aspect: float, options: RenderOptions) -> Optics:
    (linear, cubic), scene_height = OFFSET_CURVE, options.scene_size[1]
    view = 2 * VIEW_PER_RADIUS * profile.refraction * (1 + profile.evenness / 2)
    wideness = min(profile.refraction / WIDE_REFRACTION, 1)
    return Optics(
        aspect=aspect,
        gain=(profile.refraction * aspect**profile.squeeze, profile.refraction),
        pull=(profile.pull, profile.pull * (1 - profile.sky_bias), profile.pull * (1 + 2 * profile.sky_bias)),
        glow=GLOW * profile.crescent,
        haze=HAZE * profile.crescent,
        highlight=max(NARROW_HIGHLIGHT * (1 - wideness), WIDE_HIGHLIGHT) * profile.crescent,
        sheen=0.0,
        sky_slope=SKY_SLOPE * wideness**2,
        rim_light=RIM_LIGHT * profile.crescent,
        bloom=BLOOM * profile.crescent,
        edge_levels=(
            math.log2(view * scene_height / 4 + 1e-3),
            math.log2(max(WIDEST_BLUR * scene_height, 1)),
            AVERAGED_LEVELS,
        ),
        mist_level=round(math.log2(max(MIST_BLUR * scene_height, 1))),
        curve=(linear + cubic * profile.evenness, cubic * (1 - profile.evenness)),
        opacity=profile.opacity ** (1 - profile.murk),
        joining=profile.joining,
        slant=profile.slant * options.quality.slant,
        tint=tuple(srgb.decode(np.array(profile.tint, np.float32)).tolist()),
        murk=profile.murk,
    )


def from_outside(inside: Optics, profile: Profile) -> Optics:
    """For a pane seen from its wet side. The cabin is close behind the water, and the sky is in front.

    Its `gain` is in metres, and a view scales that to frame heights.
    """
    gain = BEHIND_METRES * profile.refraction
    return inside._replace(
        gain=(gain, gain),
        pull=(0.0, 0.0, 0.0),
        glow=0.0,
        haze=OUTSIDE_HAZE * profile.crescent,
        highlight=OUTSIDE_HIGHLIGHT * profile.crescent,
        sheen=OUTSIDE_SHEEN * profile.crescent,
        sky_slope=0.0,
        edge_levels=(0.0, 0.0, 0.0),
        mist_level=0.0,
    )


def is_tinted(profile: Profile) -> bool:
    return bool(profile.murk) or profile.tint != (1, 1, 1)


def with_pixel(blur: float, height: int) -> float:
    """The blur of a picture this many pixels high."""
    return math.hypot(blur, PIXEL_BLUR / height)


def share_in_discs(blur: float) -> float:
    least, full = DISC_BLURS
    return min(max((blur - least) / (full - least), 0.0), 1.0)
