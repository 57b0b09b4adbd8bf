"""The `lensrain-demo` command."""

import argparse
import contextlib
import importlib.util
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from lensrain import LensRain
from lensrain.tools import outputs
from lensrain.tools.command import DEFAULT, add_version, run_command

from .settings import CAMERAS, LIGHTS, MAX_RAIN, QUALITIES, QualityName, Settings

SIDES = range(16, 8193)
WINDOW_SIZE = (1280, 720)
DEFAULT_CLIP = Path("lensrain-demo.webp")
CLIP_SIZE = (640, 360)
CLIP_FRAMES = 120


class _Options(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d+)\s*[xX]\s*(\d+)\s*", text)
    if not match or any(int(side) not in SIDES for side in match.groups()):
        raise argparse.ArgumentTypeError(f"{text!r} is not WIDTHxHEIGHT, each {SIDES[0]} to {SIDES[-1]}")
    return int(match[1]), int(match[2])


def _number(kind: Callable[[str], float], low: float, high: float, wanted: str) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with contextlib.suppress(ValueError):
            if low <= kind(text) <= high:
                return kind(text)
        raise argparse.ArgumentTypeError(f"{text!r} is not {wanted}")

    return parse


def _name(text: str) -> str:
    return re.sub(r"[-\s]+", "_", text.strip().lower())


def _parser() -> argparse.ArgumentParser:
    parser = _Options(
        prog="lensrain-demo", description="A wet race, with rain on the lens. H shows the keys."
    )
    add_version(parser)
    add = parser.add_argument
    rain = _number(float, 0, MAX_RAIN, f"a number from 0 to {MAX_RAIN:g}")
    seed = _number(int, 0, float("inf"), "a whole number, 0 or more")
    frames = _number(int, 1, float("inf"), "a whole number, 1 or more")
    add("--camera", type=_name, choices=CAMERAS, default=Settings.camera, help="the first camera" + DEFAULT)
    add(
        "--scene",
        type=_name,
        choices=("race", "lab"),
        default="race",
        help="the race, or the rain lab" + DEFAULT,
    )
    add("--light", type=_name, choices=LIGHTS, default=Settings.light, help="the time of day" + DEFAULT)
    add(
        "--rain",
        type=rain,
        default=Settings.rain,
        metavar="INTENSITY",
        help="0 dry, 1 a wet race, 4 a downpour" + DEFAULT,
    )
    add("--no-lens", action="store_true", help="draw no rain on the lens or the windscreen")
    add("--profile", metavar="FILE", help="a profile to use for the first camera, in place of its stock one")
    add("--textures", metavar="FILE", help="an atlas from lensrain-bake")
    add(
        "--quality",
        type=_name,
        choices=tuple(QUALITIES),
        help="of the scene and the rain (default: high; on a software renderer, medium)",
    )
    add("--size", type=_size, metavar="WxH", help="in pixels (default: {}x{})".format(*WINDOW_SIZE))
    add("--seed", type=seed, default=Settings.seed, metavar="N", help="the same seed gives the same frames")
    add("--headless", action="store_true", help="open no window")
    add("--frames", type=frames, metavar="N", help="stop after N frames of 1/60 s")
    add("--screenshot", type=Path, metavar="FILE", help="save the last frame: .png, .jpg, .webp or .bmp")
    add("--record", type=Path, metavar="FILE", help="save a clip, .webp or .gif")
    return parser


def _import_pygame() -> None:
    if importlib.util.find_spec("pygame") is None:
        raise ValueError("the demo needs pygame: pip install pygame (on Python 3.14 and later, pygame-ce)")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # pygame does as well without pkg_resources, which takes longer to import than pygame itself.
    hidden = sys.modules.setdefault("pkg_resources", None) is None  # type: ignore[arg-type]
    try:
        importlib.import_module("pygame")
    finally:
        if hidden:
            del sys.modules["pkg_resources"]


def _run(options: argparse.Namespace) -> None:
    inputs = [Path(name) for name in (options.profile, options.textures) if name]
    for path, suffixes in ((options.screenshot, outputs.STILLS), (options.record, outputs.CLIPS)):
        if path:
            outputs.check(path, suffixes, inputs)
    if options.screenshot and options.record and options.screenshot.resolve() == options.record.resolve():
        raise ValueError(f"--screenshot and --record both name {options.record}")
    profile = options.camera if options.profile is None else options.profile
    lens = LensRain(profile, intensity=options.rain, seed=options.seed, textures=options.textures)
    _import_pygame()
    from .play import open_app, play
    from .window import Window, has_display

    headless = options.headless or not has_display()
    if headless and not (options.frames or options.screenshot or options.record):
        outputs.check(DEFAULT_CLIP, outputs.CLIPS)
        options.record, options.size = DEFAULT_CLIP, options.size or CLIP_SIZE
        print("With no window to play in, the demo records a short clip.")
    if headless and not options.frames:
        options.frames = CLIP_FRAMES if options.record else 1
    window = Window(options.size or WINDOW_SIZE, headless=headless, depth=options.scene == "lab")
    with contextlib.closing(window):
        quality: QualityName = options.quality or ("medium" if window.in_software else "high")
        settings = Settings(
            options.camera, options.light, options.rain, not options.no_lens, quality, options.seed
        )
        with open_app(window, options.scene, settings, lens) as app:
            play(app, window, options.frames, options.screenshot, options.record)


def main(argv: Sequence[str] | None = None) -> int:
    return run_command("lensrain-demo", lambda: _run(_parser().parse_args(argv)))
