"""What the player chose, on the command line or since. Imports no GL, so bad options are refused early."""

from dataclasses import dataclass
from typing import NamedTuple

CAMERAS = ("third_person", "cockpit", "tv_replay", "bike_mounted")
LIGHTS = ("day", "dusk", "night")
WEATHERS = {0.0: "dry", 0.4: "drizzle", 1.0: "rain", 2.0: "heavy rain", 4.0: "downpour"}
MAX_RAIN = max(WEATHERS)
MM_PER_HOUR = 25.0  # of rain in the world, at lens intensity 1


class Quality(NamedTuple):
    scale: float  # of the scene, as a share of the frame's size
    mirror_scale: float  # of the road's reflection
    veil_scale: float  # of blur, spray and glow
    samples: int  # for anti-aliasing
    blur_taps: int
    reach: float  # scales the distance to which small scenery is drawn
    detail_range: float  # metres within which a bike has its fine mesh, at a 60° field of view
    rain_density: float


QUALITIES = {
    "low": Quality(0.6, 0.2, 0.25, samples=0, blur_taps=3, reach=0.6, detail_range=4.0, rain_density=0.08),
    "medium": Quality(
        0.75, 0.25, 1 / 3, samples=0, blur_taps=4, reach=0.9, detail_range=7.0, rain_density=0.2
    ),
    "high": Quality(1.0, 1.0, 1.0, samples=4, blur_taps=14, reach=5.0, detail_range=60.0, rain_density=0.4),
}


@dataclass
class Settings:
    """Keys change these while the demo runs, so a scene reads them on every frame."""

    camera: str = CAMERAS[0]
    light: str = LIGHTS[0]
    rain: float = 1.0  # the one weather setting: the lens's intensity, 0 to MAX_RAIN
    lens: bool = True
    quality: str = "medium"
    seed: int = 0
    paused: bool = False

    @property
    def rain_rate(self) -> float:
        """The same weather in mm/h, for WorldRain."""
        return self.rain * MM_PER_HOUR

    @property
    def weather(self) -> str:
        """The weather in a word."""
        levels = [level for level in WEATHERS if (level > 0) == (self.rain > 0)]
        return WEATHERS[min(levels, key=lambda level: abs(level - self.rain))]
