"""The race, as a scene for the app: keys in, and a frame and a wet lens out."""

import numpy as np
import pygame
from pyglm import glm

from lensrain import GlassRain, LensRain, RenderTarget

from .. import lens_lamps
from ..hud import Hud
from ..render.moment import Moment
from ..render.renderer import Renderer
from ..settings import CAMERAS, Settings
from .director import Director
from .inputs import Inputs
from .pose import skeleton
from .race import TEAMS, Race
from .readout import Readout
from .riding import TOP_SPEED
from .spray import plumes, spray_at
from .track import TUNNEL, Track
from .weather import RaceWeather
from .windscreen import Windscreen

KEYS = {
    "Left  Right": "steer (also A, D, or a pad's stick)",
    "Up  Down": "throttle, brake (W, S, or the triggers)",
    "Backspace": "hand back to the autopilot",
    "Q  E": "look left, right, in the cockpit",
    "1": "chase camera",
    "2": "cockpit",
    "3": "trackside TV",
    "4": "on the bike: nose, tail, side",
    "C": "next camera (pad: Y)",
    "R": "replay the last 12 seconds (pad: X)",
    "Enter": "new race",
}
CAMERA_KEYS = dict(zip((pygame.K_1, pygame.K_2, pygame.K_3, pygame.K_4), CAMERAS, strict=True))
PAD_KEYS = {2: pygame.K_r, 3: pygame.K_c}
PUDDLE_DEPTH = 0.3  # the bike is in a puddle when this far from its edge toward its middle
THICKEST_SPRAY = 1.6


class RaceScene:
    keys = KEYS

    def __init__(self, settings: Settings, lens: LensRain) -> None:
        self._settings, self._lens = settings, lens
        # The lens came with the first camera's profile, which may be the player's own.
        self._profiles = {name: name for name in CAMERAS} | {settings.camera: lens.profile}
        self._track = Track()
        self._renderer = Renderer(self._track, settings)
        self.weather = RaceWeather(self._track, settings, self._renderer.lamps.floods)
        self._readout = Readout(self._track)
        self._inputs = Inputs()
        self._windscreen = Windscreen(self._profiles["cockpit"], settings.seed, lens.textures)
        self._in_puddle = False
        self._source: RenderTarget | None = None
        self._start()

    @property
    def water(self) -> LensRain | GlassRain:
        return self._windscreen.rain if self._settings.camera == "cockpit" else self._lens

    def _start(self) -> None:
        self.race = Race(self._track, self._settings.seed)
        self._director = Director(self.race, self._settings)
        self._last_shot: tuple[str, bool] | None = None
        self._inputs.riding = False
        self.weather.wetness = self._settings.rain

    def handle(self, event: pygame.event.Event) -> None:
        self._inputs.handle(event)
        if event.type == pygame.KEYDOWN:
            self._press(event.key)
        elif event.type == pygame.JOYBUTTONDOWN and event.button in PAD_KEYS:
            self._press(PAD_KEYS[event.button])

    def _press(self, key: int) -> None:
        if key in CAMERA_KEYS:
            self._director.choose(CAMERA_KEYS[key])
        elif key == pygame.K_c:
            self._director.choose_next()
        elif key == pygame.K_r:
            self._director.toggle_replay()
        elif key == pygame.K_BACKSPACE:
            self._inputs.riding = False
        elif key == pygame.K_RETURN:
            self._start()

    def update(self, dt: float, aspect: float) -> None:
        self._director.advance(dt, self._inputs.read(dt))
        time, (shot, earlier) = self._director.time, self._director.shots(self._inputs.look(dt))
        self.weather.update(dt, shot)
        pack, wetness = self.race.at(time), self.weather.wetness
        skeletons = [skeleton(self._track, pack, bike) for bike in range(len(TEAMS))]
        puffs = plumes(self.race, time, min(wetness, THICKEST_SPRAY))
        self._moment = Moment(time, shot, earlier, pack, skeletons, puffs, wetness)

        speed = float(pack.speed[0]) * shot.aboard
        spray = spray_at(puffs, np.array(shot.eye), own=glm.dot(shot.forward, skeletons[0][0][2].xyz) < 0)
        sheltered = bool(self._track.within(shot.s, TUNNEL))
        self._update_water(dt, speed, spray, sheltered)
        self._hit_puddles(speed)

    def _update_water(self, dt: float, speed: float, spray: float, sheltered: bool) -> None:
        """Tell the water what the camera goes through. A new camera's glass is already wet."""
        shot, camera, water = self._moment.shot, self._settings.camera, self.water
        water.intensity, water.quality = self._settings.rain, self._settings.quality
        # A replay jumps in time, so its start and end are cuts too.
        last_shot, self._last_shot = self._last_shot, (shot.label, self._director.replaying)
        is_cut = last_shot != self._last_shot
        if isinstance(water, GlassRain):
            # It is not simulated while the camera is elsewhere, so at a cut its move is a jump, not a speed.
            model = self._moment.frames[0]
            water.update(0.0 if is_cut else dt, model=model, speed=speed, spray=spray, sheltered=sheltered)
            if is_cut:
                water.soak()
        else:
            if is_cut:
                water.cut(self._profiles[camera])
            water.update(
                dt, view=shot.view, fov_deg=shot.fov_deg, speed=speed, spray=spray, sheltered=sheltered
            )

    def _hit_puddles(self, speed: float) -> None:
        pack, water = self._moment.pack, min(self.weather.wetness, THICKEST_SPRAY)
        depth = self._track.puddle_depth(pack.s[0], pack.d[0]) * self._moment.wet_share
        in_puddle = bool(depth > PUDDLE_DEPTH)
        if in_puddle and not self._in_puddle and speed:
            self.water.splash(water * (0.4 + speed / TOP_SPEED))
        self._in_puddle = in_puddle

    def draw(self, size: tuple[int, int]) -> None:
        self._source = self._renderer.draw(self._moment, size, self.weather.rain)

    def draw_water(self, size: tuple[int, int]) -> None:
        shot, lamps = self._moment.shot, self._renderer.lit_lamps
        if shot.from_seat:
            self._windscreen.rain.lamps = lamps
            self._windscreen.draw(self._moment, self._renderer.scene, self._source, size)
        else:
            self._lens.lamps = lens_lamps.on_screen(lamps, shot.projection(size[0] / size[1]) * shot.view)
            self._lens.draw(source=self._source)

    def prepare(self, size: tuple[int, int]) -> None:
        self._lens.prepare(*self._profiles.values(), source=self._source)
        self._windscreen.prepare(self._source, size)
        self._renderer.prepare(self.weather.rain)

    def draw_hud(self, hud: Hud) -> None:
        rider = "you ride" if self._inputs.riding else "autopilot"
        status = f"{self._moment.shot.label}  |  {self._settings.weather}  |  {rider}"
        self._readout.draw(hud, self.race, self._director.time, status, replay=self._director.replaying)

    def close(self) -> None:
        self.weather.close()
        self._windscreen.close()
        self._renderer.close()
