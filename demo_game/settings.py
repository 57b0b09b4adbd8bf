"""What the player chose, on the command line or since. Imports no GL, so bad options are refused early."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

QualityName = Literal["low", "medium", "high"]

CAMERAS = ("third_person", "cockpit", "tv_replay", "bike_mounted")
LIGHTS = ("day", "dusk", "night")
WEATHERS = {0.0: "dry", 0.4: "drizzle", 1.0: "rain", 2.0: "heavy rain", 4.0: "downpour"}
MAX_RAIN = max(WEATHERS)
MM_PER_HOUR = 25.0  # of rain in the world, at lens intensity 1


class Quality(NamedTuple):
    """The defaults are `medium`'s, which is made for a software renderer."""

    scales: Mapping[str, tuple[float, float]]  # by camera: the scene's share of the frame's width and height
    mirror_scale: float = 0.25  # of the frame, for the road's reflection
    overlay_scale: float = 0.5  # of the scene; its blur is worked out at half of that
    spray_scale: float = 1 / 3  # of the frame
    spray_overdraw: float = 3.5  # how many times over the puffs may cover the frame
    smooth_sprites: bool = False
    samples: int = 1
    filter_edges: bool = True  # anti-aliasing without samples
    blur_taps: int = 6
    reach: float = 1.0  # scales the distance to which small scenery is drawn
    detail_range: float = 7.0  # metres within which a bike has its fine mesh, at a 60° field of view


QUALITIES: dict[QualityName, Quality] = {
    "low": Quality(
        scales=dict.fromkeys(CAMERAS, (0.6, 0.6)),
        mirror_scale=0.2,
        spray_scale=0.25,
        spray_overdraw=2.5,
        filter_edges=False,
        blur_taps=4,
        reach=0.6,
        detail_range=4.0,
    ),
    # Rows matter most, as most edges lie nearly level. The chase camera's light lens pass leaves it room.
    "medium": Quality(scales=dict.fromkeys(CAMERAS, (0.675, 0.8)) | {"third_person": (0.75, 1.0)}),
    "high": Quality(
        scales=dict.fromkeys(CAMERAS, (1.0, 1.0)),
        mirror_scale=1.0,
        overlay_scale=1.0,
        spray_scale=1.0,
        spray_overdraw=40.0,
        smooth_sprites=True,
        samples=4,
        filter_edges=False,
        blur_taps=16,
        reach=5.0,
        detail_range=60.0,
    ),
}


@dataclass
class Settings:
    """Keys change these while the demo runs, so a scene reads them on every frame."""

    camera: str = CAMERAS[0]
    light: str = LIGHTS[0]
    rain: float = 1.0  # the one weather setting: the lens's intensity, 0 to MAX_RAIN
    lens: bool = True
    quality: QualityName = "medium"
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
