"""The three lights. Colours are linear, before the tone curve."""

from typing import Any, NamedTuple

import numpy as np

Rgb = tuple[float, float, float]


class Look(NamedTuple):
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


LOOKS = {
    "day": Look(
        cloud_dark=(0.075, 0.098, 0.135),
        cloud_light=(0.72, 0.79, 0.88),
        haze=(0.27, 0.325, 0.385),
        sun_glow=(0.55, 0.50, 0.40),
        sun_direction=(0.35, 0.3, -0.89),
        sky_light=(0.62, 0.68, 0.76),
        lamp_light=(0.03, 0.028, 0.022),
        lamp_power=0.3,
        land=(0.2, 0.26, 0.24),
        rain_glint=(0.6, 0.64, 0.68),
    ),
    "dusk": Look(
        cloud_dark=(0.018, 0.022, 0.048),
        cloud_light=(0.15, 0.17, 0.31),
        haze=(0.075, 0.075, 0.125),
        sun_glow=(1.5, 0.50, 0.12),
        sun_direction=(-0.2, 0.05, -0.98),
        sky_light=(0.15, 0.16, 0.26),
        lamp_light=(0.3, 0.27, 0.22),
        lamp_power=0.7,
        land=(0.08, 0.09, 0.11),
        rain_glint=(0.36, 0.33, 0.38),
    ),
    "night": Look(
        cloud_dark=(0.003, 0.0045, 0.011),
        cloud_light=(0.016, 0.024, 0.048),
        haze=(0.016, 0.023, 0.042),
        sun_glow=(0.016, 0.011, 0.008),
        sun_direction=(0.5, 0.0, -0.87),
        sky_light=(0.025, 0.034, 0.06),
        lamp_light=(0.6, 0.58, 0.54),
        lamp_power=1.0,
        land=(0.03, 0.04, 0.06),
        rain_glint=(0.1, 0.12, 0.17),
    ),
}
CLEAR_AIR, RAINY_AIR = 0.0006, 0.0011  # haze a metre: when dry, and more for each unit of rain


def air_uniforms(look: Look, rain: float) -> dict[str, Any]:
    """The values for air.glsl. The harder it rains, the heavier the cloud."""
    gloom = 1 / (0.88 + 0.12 * rain)
    dimmed = {
        name: np.multiply(getattr(look, name), gloom) for name in ("cloud_light", "sun_glow", "sky_light")
    }
    return {**look._asdict(), **dimmed, "haze_density": CLEAR_AIR + RAINY_AIR * rain}
