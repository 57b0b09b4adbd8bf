"""What the player chose, on the command line or since. Imports no GL, so bad options are refused early."""

from dataclasses import dataclass
from typing import NamedTuple

CAMERAS = ("third_person", "cockpit", "tv_replay", "bike_mounted")
LIGHTS = ("day", "dusk", "night")
WEATHERS = {0.0: "dry", 0.4: "drizzle", 1.0: "rain", 2.0: "heavy rain", 4.0: "downpour"}
MAX_RAIN = max(WEATHERS)
MM_PER_HOUR = 25.0  # of rain in the world, at lens intensity 1


class Quality(NamedTuple):
    samples: int  # for anti-aliasing; 0 is none
    mirror_scale: float  # size of the road's reflection, as a share of the frame's
    blur_taps: int
    detail_range: float  # metres within which a bike has its fine mesh, at a 60° field of view


QUALITIES = {
    "low": Quality(samples=0, mirror_scale=0.25, blur_taps=4, detail_range=5.0),
    "medium": Quality(samples=4, mirror_scale=0.4, blur_taps=6, detail_range=11.0),
    "high": Quality(samples=4, mirror_scale=1.0, blur_taps=16, detail_range=60.0),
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
