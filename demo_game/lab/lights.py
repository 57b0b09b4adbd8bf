"""The yard's three kinds of light. The field names are those of the shaders' uniforms."""

from typing import NamedTuple

Triple = tuple[float, float, float]


class LabLighting(NamedTuple):
    cloud_dark: Triple
    cloud_light: Triple
    haze: Triple
    sun_direction: Triple  # toward the brightest part of the cloud
    sun_colour: Triple
    lamp_colour: Triple  # at one metre
    windows: float  # the share of the town's windows that are lit

    @property
    def lamps_on(self) -> bool:
        return any(self.lamp_colour)


LIGHTS = {
    "day": LabLighting(
        cloud_dark=(0.29, 0.33, 0.39),
        cloud_light=(0.70, 0.73, 0.77),
        haze=(0.52, 0.56, 0.60),
        sun_direction=(-0.45, 0.42, -0.79),
        sun_colour=(0.30, 0.29, 0.26),
        lamp_colour=(0.0, 0.0, 0.0),
        windows=0.0,
    ),
    "dusk": LabLighting(
        cloud_dark=(0.12, 0.13, 0.22),
        cloud_light=(0.43, 0.40, 0.53),
        haze=(0.33, 0.27, 0.33),
        sun_direction=(-0.38, 0.13, -0.92),
        sun_colour=(0.95, 0.47, 0.17),
        lamp_colour=(1.6, 1.3, 0.9),
        windows=0.14,
    ),
    "night": LabLighting(
        cloud_dark=(0.03, 0.04, 0.075),
        cloud_light=(0.11, 0.13, 0.2),
        haze=(0.13, 0.125, 0.17),
        sun_direction=(-0.45, 0.55, -0.70),
        sun_colour=(0.03, 0.04, 0.06),
        lamp_colour=(4.6, 3.7, 2.5),
        windows=0.3,
    ),
}
