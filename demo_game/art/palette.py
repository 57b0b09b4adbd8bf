"""The colours that several pictures share, as displayed."""

from ..race.race import Rgb

BLACK, WHITE, SEAM = (20, 21, 24), (240, 240, 240), (8, 8, 10)
RED, YELLOW, NAVY = (196, 24, 28), (245, 196, 20), (14, 30, 78)
SUEDE = (26, 26, 29)


def ink_on(ground: Rgb) -> Rgb:
    """Whichever of black and white is the easier to read."""
    return BLACK if sum(ground) > 440 else WHITE


def mixed(colour: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
