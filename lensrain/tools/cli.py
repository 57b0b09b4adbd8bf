"""The `lensrain` command."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ..arguments import checks
from ..profiles import STOCK, Profile
from ..rain_base import MAX_INTENSITY
from . import bake_options
from .command import DEFAULT, Parser, add_version, run_command
from .live.live_rain import FOV_DEG, FOV_LIMITS, LiveRain
from .run.launch import Game

_PROFILES = f"{', '.join(STOCK)} or a TOML file"
_HIDE_BANNER = "PYGAME_HIDE_SUPPORT_PROMPT"


def main(argv: Sequence[str] | None = None) -> int:
    own, game_words = _split(list(sys.argv[1:] if argv is None else argv))
    options = _parser().parse_args(own, argparse.Namespace(game=game_words))
    work = {"run": _run, "preview": _preview, "profile": _profile}
    return run_command(f"lensrain {options.command}", lambda: work[options.command](options))


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    """Ours, and those from the game's name on. argparse would claim a game's options that look like ours."""
    if words[:1] != ["run"]:
        return words, []
    at = 1
    while at < len(words) and words[at].startswith("-") and not words[at].startswith("-m"):
        if words[at] == "--":
            return words[:at], words[at + 1 :]
        at += 1 if "=" in words[at] else 2  # Each of our options takes one value.
    return words[:at], words[at:]


def _parser() -> Parser:
    parser = Parser(prog="lensrain", description="Rain on the camera lens, for racing games.")
    add_version(parser)
    commands = parser.add_subparsers(dest="command", required=True)

    run = commands.add_parser(
        "run",
        help="rain on a pygame game without editing it",
        usage="%(prog)s [OPTIONS] (GAME.py | -m MODULE) [ARGS]",
        epilog="In the game, F6 picks the next profile, F7 makes less rain and F8 more.",
    )
    _add_rain_options(run)
    run.add_argument(
        "--dry",
        type=_rectangle,
        action="append",
        default=[],
        metavar="X,Y,W,H",
        help="keep this rectangle dry, in the game's own pixels from the top left; may be repeated",
    )
    run.add_argument("--frames", type=int, metavar="N", help="stop after N frames of 1/60 s each")
    run.add_argument("--screenshot", type=Path, metavar="F", help="save the last frame, with its rain")

    preview = commands.add_parser("preview", help="rain over a screenshot: a live window, or a file")
    preview.add_argument("picture", type=Path, metavar="PICTURE", help="a screenshot of your game")
    _add_rain_options(preview)
    add = preview.add_argument
    add(
        "--fov",
        type=float,
        default=FOV_DEG,
        metavar="DEG",
        help="the vertical field of view, 5 to 120" + DEFAULT,
    )
    add(
        "--spray",
        type=float,
        default=0,
        metavar="X",
        help="how deep the camera is in a plume of spray, 0 to 1" + DEFAULT,
    )
    add(
        "-o",
        "--output",
        type=Path,
        metavar="F",
        help="write a still (.png, .jpg, .bmp) or a clip (.webp, .gif)",
    )
    add(
        "--frames",
        type=int,
        default=75,
        metavar="N",
        help="a clip's length in frames, at 25 a second, up to 250" + DEFAULT,
    )
    add("--masks", nargs="+", type=Path, metavar="MASK_OR_FOLDER", help="bake these, and again on each save")
    bake_options.add_to(preview)

    profile = commands.add_parser("profile", help="print every field of a profile, as commented TOML")
    profile.add_argument("profile", metavar="NAME_OR_FILE", help=_PROFILES)
    return parser


def _add_rain_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--profile", default=STOCK[0], metavar="P", help=_PROFILES + DEFAULT)
    add("--textures", type=Path, metavar="F", help="drop shapes, as a PNG from lensrain-bake")
    add(
        "--intensity",
        type=float,
        default=1,
        metavar="X",
        help=f"how hard it rains, 0 to {MAX_INTENSITY:g}" + DEFAULT,
    )
    add(
        "--speed",
        type=float,
        default=0.5,
        metavar="X",
        help="the camera's speed, from 0 at rest to 1 flat out" + DEFAULT,
    )
    add("--seed", type=int, default=0, metavar="N", help="the random seed" + DEFAULT)


def _rectangle(text: str) -> tuple[int, int, int, int]:
    try:
        x, y, width, height = map(int, text.replace(",", " ").split())
    except ValueError:
        width = height = 0
    if min(width, height) <= 0:
        raise argparse.ArgumentTypeError(f"must be X,Y,W,H in whole pixels, as in 0,0,320,40, not {text!r}")
    return x, y, width, height


def _live_rain(options: argparse.Namespace) -> LiveRain:
    intensity = checks.number("--intensity", options.intensity, 0, MAX_INTENSITY)
    speed = checks.number("--speed", options.speed, 0, 1)
    if options.frames is not None:
        checks.number("--frames", options.frames, 1)
    return LiveRain(options.profile, options.textures, intensity=intensity, speed=speed, seed=options.seed)


def _run(options: argparse.Namespace) -> None:
    game, live = Game.find(options.game), _live_rain(options)
    _import_pygame()
    from .run.overlay import Overlay

    with Overlay(live, options.dry, options.frames, options.screenshot):
        game.play()  # The game's own errors leave it as SystemExit, so none is taken for a refusal.


def _preview(options: argparse.Namespace) -> None:
    live = _live_rain(options)
    live.fov_deg = checks.number("--fov", options.fov, *FOV_LIMITS)
    live.spray = checks.number("--spray", options.spray, 0, 1)
    _import_pygame()
    from .preview import masks, window, writing

    with masks.baking(live, options):
        if options.output:
            writing.write(options.picture, live, options.output, options.frames)
        else:
            window.show(options.picture, live)


def _profile(options: argparse.Namespace) -> None:
    print(Profile.load(options.profile).to_toml(), end="")


def _import_pygame() -> None:
    """Without its banner, which a game that hides it would have had no chance to stop."""
    was_hidden = _HIDE_BANNER in os.environ
    os.environ.setdefault(_HIDE_BANNER, "1")
    try:
        importlib.import_module("pygame")
    except ImportError:
        raise ValueError("this command needs pygame: pip install pygame (or pygame-ce)") from None
    finally:
        if not was_hidden:
            del os.environ[_HIDE_BANNER]
