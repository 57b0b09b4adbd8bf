"""The options of a bake, which `lensrain-bake` and `lensrain preview --masks` both take."""

import argparse
from typing import NamedTuple

from .. import atlas
from ..arguments import checks
from .command import DEFAULT

READINGS = ("auto", "alpha", "clear", "light", "dark", "red", "green", "blue", "key", "normal", "height")
SIZES = (atlas.MIN_CELL, 1024)
CONTACT_ANGLES_DEG = (5, 90)  # flatter is lost in 8 bits; steeper overhangs its own outline


class BakeOptions(NamedTuple):
    size: int = 128
    contact_angle: float = 60.0
    read: str = "auto"
    split: bool = False
    fill: bool = False
    threshold: float | None = None


def add_to(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("baking").add_argument
    add("--split", action="store_true", help="make each separate drop of a sprite sheet a shape of its own")
    add("--fill", action="store_true", help="fill what an outline encloses")
    add(
        "--threshold",
        type=float,
        metavar="X",
        help="where the edge is cut: 0 is the background, 1 the strongest tone (default: 0.5 for a mask)",
    )
    add(
        "--read",
        choices=READINGS,
        metavar="HOW",
        help=f"which part of a picture is the drop: {', '.join(READINGS[:-3])}; key for all but the "
        "background colour; normal or height for a map of its surface" + DEFAULT,
    )
    sizes = "each shape's side in pixels, {} to {}".format(*SIZES)
    add("--size", type=int, metavar="N", help=sizes + DEFAULT)
    angles = "how steeply the water meets the glass, {} to {}".format(*CONTACT_ANGLES_DEG)
    add("--contact-angle", type=float, metavar="DEG", help=angles + DEFAULT)
    parser.set_defaults(**BakeOptions()._asdict())


def checked(parsed: argparse.Namespace) -> BakeOptions:
    checks.number("--size", parsed.size, *SIZES)
    checks.number("--contact-angle", parsed.contact_angle, *CONTACT_ANGLES_DEG)
    if parsed.threshold is not None:
        checks.number("--threshold", parsed.threshold, 0, 1)
    return BakeOptions(*(getattr(parsed, name) for name in BakeOptions._fields))
