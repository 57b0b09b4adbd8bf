"""The numbers that the shaders and the Surface renderer share. Shaders `#include "constants.glsl"`."""

import math

from .. import physics
from ..water import appearance

WATER_INDEX = physics.WATER_INDEX
FRAME_TANGENT = 2 * math.tan(math.radians(30))  # The height of the nominal 60 degree frame, at distance 1.
GRAZING = 0.04  # The least cosine squared of a ray that is followed.
# A fit to Snell's law on a 60 degree drop: offset o comes from SNELL_RIM o / sqrt(o^2 + SNELL_KNEE) of its
# radius. The centre of its sphere lies SPHERE_DEPTH radii behind the glass.
SNELL_RIM, SNELL_KNEE, SPHERE_DEPTH = 0.92, 0.057, 0.577

RIM_STORED = 0.92  # The length of a stored offset where a drop's rim begins.
SOLID = (0.86, 0.94)  # The coverage over which water comes to count as solid.
MAX_DEPTH = 48.0  # Its square is a weight, and many of those must add up within a half float.

FADED_RELIEF, FADE_CURVE, FADE_DELAY = appearance.FADED_RELIEF, appearance.FADE_CURVE, appearance.FADE_DELAY
MAX_TAPER, MAX_MITRE = 0.12, 1.0
RIVULET_RELIEF = 0.5
CLEAR_RIVULET = 0.6  # Its middle is so flat that this much of the sharp scene shows through.
# Half-widths in blur radii: at which a rivulet has faded from sight, and at which its two sides half cancel.
FAINTEST_RIVULET, THIN_RIVULET = 0.25, 0.7
FAINTEST_DROP = 0.2  # On a pane: the radius, in blur radii, below which a drop is not drawn.

# The defocus atlas. A level's blur is the disc's radius over its tile's half-width, and rises as this power.
BLUR_LEVELS, MOST_BLUR, LEVEL_CURVE = 26, 0.86, 1.5
ATLAS_WIDTH, TILE_GUTTER = 2048.0, 1.0  # The gutter is the texels around a tile that filtering may reach.

# A liquid shows just its tint this far in from its edge, in frame heights. It is thinnest at this offset.
TINT_DEPTH, THIN_OFFSET = 0.01, 0.6
THINNEST, THICKEST, THINNEST_BLUR = 0.25, 2.0, 0.001
# The light of murk over the scene's mean, and what an upward slope adds to it.
MURK_LIGHT, MURK_SHADING = 1.6, 1.1

# The surround has this much of the frame's size on each side. The frame's edge fades over the first part.
SURROUND_MARGIN, SURROUND_FADE = 0.375, 0.35
HORIZON = (0.1, 0.5)  # The sines of the elevations over which the ground gives way to the sky.
GROUND_LIGHT = 0.7  # That of the ground beyond the frame, over that of the frame's edge.
# The estimated sky over the frame's mean light, by night and by day, and the most that it adds to that mean.
SKY_GAINS, MOST_ADDED_SKY = (2.5, 11.0), 1.6
DUSK = (0.12, 0.28)  # The mean root of the frame's light, over which the sky goes from the one to the other.
SKY_BLUE, VIVID = 0.2, 0.1  # Its extra blue and its lack of red, over a scene of this saturation or more.
SKY_COLOUR = 0.2  # How much it takes of the colour of the frame's top.
HALF_AVERAGED = 1.35  # At this radius, in blur radii, a drop is half way to being one flat disc.
HIGHLIGHT_OFFSETS = (0.08, 0.34)  # Over these offsets toward the sky, water comes to show its highlight.
SKY_IN_VIEW = (0.4, 1.8)  # The least and most sky that water sees, over what it sees on a level ray.

FILM_OUTLINE = 0.25  # The stored depth at the film's edge.
FILM_WARP = 0.04  # How far the steepest ripple moves the scene, in frame heights.
FILM_SHEEN = 0.1  # The share of light that it gains by facing the sky.
WAVE_SLOPES, WAVE_LOSS = (0.55, 1.1), 0.3  # Only a wiper's wave is this steep, and so loses this much light.

LAMP_CELLS, LAMP_REGIONS = (64.0, 32.0), (4.0, 2.0)
# The area of a lamp's core, in cells: where it starts to count, over which it becomes too large, and how many
# times larger it may be if it glows or is brighter than white.
LEAST_LAMP_AREA, LAMP_AREA, GLOWING_LAMP_AREA = 0.015, (1.6, 2.5), 3.0
DAYLIGHT = (0.24, 0.36)  # The mean root of the frame's light, over which night ends.
USUAL_LAMP = 0.4  # Its light, in cells of white.
TOTAL_REFLECTION = (0.5, 0.66)  # Over these offsets a lamp is lost in the rim of a drop.
# In an encoded frame: the most linear light that a disc has, and what is taken to lie under it.
BRIGHTEST_DISC, NIGHT_GREY = 0.67, 0.14
LARGEST_HALF_FLOAT = 65504.0


def glsl() -> str:
    return "\n".join(
        f"#define {name} {f'vec2{value}' if isinstance(value, tuple) else value}"
        for name, value in globals().items()
        if name.isupper()
    )
