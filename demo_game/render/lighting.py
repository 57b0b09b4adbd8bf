"""Day, dusk and night. Colours are linear, before the tone curve."""

import math
from typing import Any, NamedTuple

import numpy as np

Rgb = tuple[float, float, float]
Uniforms = dict[str, Any]


class RaceLighting(NamedTuple):
    cloud_dark: Rgb
    cloud_light: Rgb
    haze: Rgb
    sun_glow: Rgb  # what the hidden sun adds to the cloud and the haze around it
    sun_direction: Rgb
    sky_light: Rgb  # falling on what faces up
    lamp_light: Rgb  # right under a floodlight
    lamp_power: float  # how bright lamps look against the rest, 0 to 1
    land: Rgb  # the ground beyond the verges, as displayed
    rain_glint: Rgb  # falling rain away from the lamps, as displayed


LIGHTING = {
    "day": RaceLighting(
        cloud_dark=(0.1, 0.118, 0.148),
        cloud_light=(1.0, 1.1, 1.22),
        haze=(0.31, 0.38, 0.46),
        sun_glow=(0.9, 0.8, 0.62),
        sun_direction=(0.25, 0.22, -0.94),
        sky_light=(0.6, 0.67, 0.76),
        lamp_light=(0.03, 0.028, 0.022),
        lamp_power=0.36,
        land=(0.2, 0.25, 0.24),
        rain_glint=(0.6, 0.64, 0.68),
    ),
    "dusk": RaceLighting(
        cloud_dark=(0.016, 0.026, 0.055),
        cloud_light=(0.25, 0.29, 0.43),
        haze=(0.125, 0.125, 0.175),
        sun_glow=(1.9, 0.78, 0.16),
        sun_direction=(-0.2, -0.2, -0.96),
        sky_light=(0.22, 0.25, 0.35),
        lamp_light=(0.3, 0.27, 0.22),
        lamp_power=0.7,
        land=(0.08, 0.09, 0.11),
        rain_glint=(0.36, 0.34, 0.38),
    ),
    "night": RaceLighting(
        cloud_dark=(0.004, 0.007, 0.016),
        cloud_light=(0.024, 0.04, 0.072),
        haze=(0.026, 0.04, 0.066),
        sun_glow=(0.03, 0.02, 0.012),
        sun_direction=(0.5, 0.0, -0.87),
        sky_light=(0.04, 0.056, 0.095),
        lamp_light=(1.0, 0.98, 0.92),
        lamp_power=1.0,
        land=(0.04, 0.055, 0.075),
        rain_glint=(0.1, 0.12, 0.17),
    ),
}
LAMPS_SHOW = 0.5  # the lamp power below which they do not light the rain
TUNNEL_EXPOSURE = 2.2
LONG_LENS_EXPOSURE = 0.6
LAND_RANGE = 500.0
CLEAR_AIR, RAINY_AIR = 0.0006, 0.0011  # haze density in 1/m: when dry, and more for each unit of rain


def lighting_uniforms(lighting: RaceLighting, rain: float, zoom: float, shelter: float) -> Uniforms:
    """The values for lighting.glsl. The harder it rains, the heavier the cloud.

    A long lens gets less of the near haze, as a broadcaster would grade it away, and more exposure, since it
    sees little sky. A camera under `shelter` gets more too, which overexposes the lamps and the exit.
    """
    haze_density = CLEAR_AIR + RAINY_AIR * rain
    exposure = 1 + LONG_LENS_EXPOSURE * max(1 - 2 / zoom, 0)
    daylight = (exposure + TUNNEL_EXPOSURE * shelter) / (0.88 + 0.12 * rain)
    gains = dict.fromkeys(("cloud_light", "sun_glow", "sky_light", "haze"), daylight) | {
        "lamp_light": exposure
    }
    # The land is one flat colour, and the longer the lens, the farther off is the part that it shows.
    land_haze = (1 - math.exp(-LAND_RANGE * haze_density)) * max(1 - 1 / zoom, 0)
    return {
        **lighting._asdict(),
        "land": (1 - land_haze) * np.array(lighting.land)
        + land_haze * np.sqrt(daylight * np.array(lighting.haze)),
        **{name: tuple(gain * part for part in getattr(lighting, name)) for name, gain in gains.items()},
        "lamp_power": max(lighting.lamp_power, 0.85 * shelter),
        "haze_density": haze_density,
        "near_haze": zoom**-0.6,
    }
