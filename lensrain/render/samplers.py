"""The texture units of the lens pass, by the names that its shaders give them."""

from ..water.glass import Glass

NAMES = ("scene", "picture", "lamps", "glass")
SCENE, PICTURE, LAMPS, GLASS = range(len(NAMES))  # The glass is last, since only a windscreen has one.


def glass_defines(glass: Glass) -> tuple[str, ...]:
    """What makes glass.glsl read the windscreen's unit."""
    return ("WINDSCREEN",) * bool(glass.outline)
