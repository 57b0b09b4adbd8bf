"""Physical constants that the lens, the world's rain and the baker share."""

WATER_INDEX = 1.333  # Of refraction.
