"""What never moves: the scenery, the ground and the sky, with the programs that draw them."""

import functools
from typing import Any

import numpy as np

from ..art import circuit, ground
from ..art.signs import paint_signs
from ..gl import Framebuffer, Geometry, Program, Texture, set_state
from ..race.track import Track
from . import sky
from .lighting import Uniforms
from .moment import Moment
from .patches import Patches

# By wetness: the road map's red above which water stands.
FLOOD_LEVELS = (0, 0.4, 1, 4), (1.1, 0.7, 0.48, 0.3)
STREAK_REACH = 0.06  # of the frame's height, at 60°
LONGEST_STREAK = 2.2  # texels for each tap: any longer, and a lamp's reflection would break into dots


class StaticScene:
    """Each method takes `shared`: the values for lighting.glsl, and the `sharpness` that Patches wants."""

    def __init__(self, track: Track, square: Geometry) -> None:
        self._scenery = Patches(circuit.scenery(track))
        self._signs = Texture(paint_signs(), mipmaps=True)
        self._ground = Patches(ground.ground(track), least_width=0.7)
        self._grain = Texture(ground.grain(), mipmaps=True, repeat=True)
        self._wet_ground = Patches(ground.ribbon(track))
        self._road_map = Texture(ground.road_map(track), repeat=True)
        self._map_scale = 0.5 / ground.MAP_HALF_WIDTH, 1 / track.length
        self._dome, self._clouds = sky.dome(), sky.paint_clouds(square)
        self._matt = Program("solid.vert", "matt.frag", BONES=0, GROUND=0)
        self._tarmac = Program("solid.vert", "ground.frag", BONES=0, GROUND=1)
        self._smear = functools.cache(functools.partial(Program, "solid.vert", "sheen.frag"))
        self._sky = Program("sky.vert", "sky.frag")

    def draw_scenery(self, shared: Uniforms) -> None:
        set_state(depth=True)
        _draw(self._scenery, self._matt, shared, picture=self._signs.name)

    def draw_sky(self, shared: Uniforms, time: float) -> None:
        set_state(depth=True)
        self._sky.use(**shared, clouds=self._clouds, drift=time * sky.DRIFT)
        self._dome.draw()

    def draw_sheen(self, shared: Uniforms, moment: Moment, mirror: Framebuffer, taps: int) -> None:
        """What the road shows of the `mirror`, into a framebuffer of the same size."""
        upright = np.array(moment.shot.axes)[:, 1]
        texels = min(STREAK_REACH * moment.shot.zoom**0.5 * mirror.size[1], LONGEST_STREAK * taps)
        set_state()
        _draw(
            self._wet_ground,
            self._smear(BONES=0, GROUND=1, TAPS=taps),
            shared,
            mirror=mirror.colour,
            road_map=self._road_map.name,
            map_scale=self._map_scale,
            reach=upright * texels,
            flood_level=np.interp(moment.wetness, *FLOOD_LEVELS),
        )

    def draw_ground(
        self, shared: Uniforms, moment: Moment, sheen: Framebuffer, size: tuple[int, int]
    ) -> None:
        set_state(depth=True)
        _draw(
            self._ground,
            self._tarmac,
            shared,
            grain=self._grain.name,
            sheen=sheen.colour,
            pixel=np.divide(1, size),
            wetness=moment.wet_share,
        )


def _draw(patches: Patches, program: Program, shared: Uniforms, **more: Any) -> None:
    program.use(**shared, **more)
    patches.draw(shared["view_projection"], shared["eye"], shared["sharpness"])
