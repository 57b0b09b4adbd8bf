"""The texture units of the lens pass, by the names that its shaders give them."""

NAMES = ("scene", "picture", "lamps", "glass")
SCENE, PICTURE, LAMPS, GLASS = range(len(NAMES))  # The glass is last, since only a windscreen has one.
