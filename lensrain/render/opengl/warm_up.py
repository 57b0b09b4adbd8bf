"""For `prepare`: water that needs every pass, and every route that a profile's frames can take.

Drivers finish compiling a shader only when something is drawn with it, so each route is really drawn.
"""

import dataclasses
import itertools
import warnings
from collections.abc import Iterator

import numpy as np

from ...errors import GLError
from ...gl.context import Context
from ...gl.frame import Frame, bound_frame
from ...profiles import Profile
from ...water.camera import CameraMotion
from ...water.geometry.glass import Glass
from ...water.simulation import STEP, Water
from .. import optics
from ..light import Light
from ..options import QUALITY_LEVELS, RenderOptions
from .plan import Plan, Route

LAYER_ROWS = 8  # A shader is compiled as well for a small soft layer as for a large one.


def has_context() -> bool:
    try:
        Context("prepare").close()
    except GLError:
        return False
    return True


def frame_for(context: Context) -> Frame | None:
    if (frame := bound_frame(context)) is None:
        warnings.warn(
            "lensrain: prepare built nothing, since the viewport is empty: call it again", stacklevel=3
        )
    return frame


def wet_glass(profile: Profile, glass: Glass) -> Water:
    """Making it also works out the noise and the masks that the game's own water will share."""
    profile = dataclasses.replace(profile, splash=1, film=1, mist=1, speck_rate=0)
    water = Water(profile, CameraMotion(1.0, (0.0, 1.0, 0.0)), 0, glass)
    water.conditions.intensity, water.conditions.spray = 4.0, 1.0
    water.splash([1.0] * len(glass.tiles))
    water.wipe()
    water.update(4 * STEP, 1.0, None)
    return water


def qualities(options: RenderOptions) -> list[RenderOptions]:
    """Each level, with all of its mist."""
    return [
        options._replace(quality=quality._replace(faintest_mist=0.0)) for quality in QUALITY_LEVELS.values()
    ]


def lights(own: Light) -> list[Light]:
    """With lamps to find, and with a lamp given."""
    return [own._replace(lamps=None), own._replace(lamps=np.array([(0.5, 0.5, 1.0, 1.0, 1.0)]))]


def plans(water: Water, own: Plan, *, can_crowd: bool) -> Iterator[Plan]:
    """`own` is the plan for `wet_glass`. These take it by each route, with both mist and film."""
    blurs = {own.blur}
    if water.profile.zoom_blur:
        # A zoom takes lamps from glints to discs, and changes how the surround is filtered.
        blurs |= {optics.SHARP_BLUR / 2, sum(optics.DISC_BLURS) / 2}
    for blur, crowded in itertools.product(blurs, {False, can_crowd}):
        yield own._replace(route=Route(crowded, rows=LAYER_ROWS, mist=True, film=True), blur=blur)


def unseen(frame: Frame) -> Frame:
    """The same, with a viewport that holds none of its pixels."""
    _, _, width, height = frame.rect
    return frame._replace(rect=(-width, -height, width, height))
