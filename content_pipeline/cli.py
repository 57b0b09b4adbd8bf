"""The `lensrain-bake` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from lensrain import pictures
from lensrain.tools import bake_options, console
from lensrain.tools.command import DEFAULT, REFUSED, Parser, add_version, run_command, tell

from .job import Job, Result

_NAME = "lensrain-bake"


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    return run_command(_NAME, lambda: _work(options))


def _parser() -> Parser:
    parser = Parser(
        prog=_NAME,
        description="Bake pictures of drops into an atlas, for LensRain(textures=...) or a profile.",
        epilog=f"A drop's mask is a picture of up to {pictures.MAX_SIDE} pixels a side: "
        f"{', '.join(pictures.FORMATS)}.",
    )
    add_version(parser)
    add = parser.add_argument
    add(
        "masks",
        nargs="*",
        type=Path,
        metavar="MASK_OR_FOLDER",
        help="what to bake (default: the stock shapes)",
    )
    add("-o", "--output", type=Path, default="droplets.png", metavar="F", help="the atlas" + DEFAULT)
    add("--sheet", type=Path, metavar="F", help="also write a contact sheet: each source beside its result")
    add("--watch", action="store_true", help="bake again on each save, until Ctrl+C")
    bake_options.add_to(parser)
    return parser


def _work(options: argparse.Namespace) -> int:
    job = Job(options.masks, options.output, options.sheet, bake_options.checked(options))
    if not options.watch:
        return _print(job, job.run())
    if not job.inputs:
        raise ValueError("--watch needs a mask or a folder to watch")
    results = job.watch()
    console.say("watching for saves; Ctrl+C stops")
    for result in filter(None, results):
        _print(job, result)
    return 0


def _print(job: Job, result: Result) -> int:
    """Returns the exit status."""
    for line in result.notes + result.errors:
        tell(_NAME, line)
    if result.errors:
        return REFUSED
    written = " and ".join(str(path) for path in (job.output, job.contact_sheet) if path)
    console.say(
        f"wrote {written}: {result.shapes} shape{'s' * (result.shapes > 1)} of {job.options.size} pixels"
    )
    return 0
