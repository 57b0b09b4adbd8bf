"""`lensrain preview -o`: rain over a screenshot, as a still or a clip."""

import contextlib
from pathlib import Path

from PIL import Image

from ...arguments import checks
from .. import console, outputs
from ..clip import Clip
from ..live.live_rain import LiveRain
from .backdrop import open_screen, read_screenshot, tell_problems

_FRAME_SECONDS = 0.04  # GIF counts in hundredths of a second.
_MAX_FRAMES = 250
_LARGEST_CLIP = (1280, 1280)


def write(source: Path, live: LiveRain, output: Path, frames: int) -> None:
    outputs.check(output, outputs.STILLS_AND_CLIPS, [source, *live.files])
    checks.number("--frames", frames, 1, _MAX_FRAMES)
    picture = read_screenshot(source)
    is_clip = output.suffix.lower() in outputs.CLIPS
    if is_clip:
        picture.thumbnail(_LARGEST_CLIP, Image.Resampling.LANCZOS)
    tell_problems(live)
    with open_screen(picture.size, hidden=True) as screen:
        screen.paint(picture)
        screen.keep()
        live.soak(screen.draw)

        def next_frame() -> Image.Image:
            screen.put_back()
            screen.draw(live.rain)
            live.advance(_FRAME_SECONDS)
            return screen.read() or picture

        if is_clip:
            with contextlib.closing(Clip(output, picture.size, outputs.QUALITY)) as clip:
                for _ in console.progress("drawing", range(frames)):
                    clip.add(next_frame(), _FRAME_SECONDS)
                clip.save()
        else:
            outputs.save_still(output, next_frame())
    console.say(f"wrote {output}")
