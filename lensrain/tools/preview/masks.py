"""`lensrain preview --masks`: checking its options, and starting the bake."""

import argparse
import contextlib
from collections.abc import Iterator

from .. import bake_options, outputs
from ..live.baker import start_baker
from ..live.live_rain import LiveRain


@contextlib.contextmanager
def baking(live: LiveRain, options: argparse.Namespace) -> Iterator[None]:
    """Give the rain the shapes of --masks. A window shows a bad mask's error and waits for the next save."""
    chosen = bake_options.checked(options)
    if not options.masks:
        if chosen != bake_options.BakeOptions():
            raise ValueError("the baking options need --masks")
        yield
        return
    if options.textures:
        raise ValueError("--masks and --textures both give the drops their shapes; leave one out")
    if options.output:
        # A picture in a folder of masks is a mask, so it must not be written over either.
        in_folders = [folder / options.output.name for folder in options.masks]
        outputs.check(options.output, outputs.STILLS_AND_CLIPS, options.masks + in_folders)
    with start_baker(options.masks, chosen) as baker:
        first = live.follow(baker)
        if first.errors and (options.output or first.is_last):
            raise ValueError("; ".join(first.errors))
        yield
