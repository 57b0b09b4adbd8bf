"""The `lensrain-bake` command."""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from lensrain import atlas, checks, pictures
from lensrain.tools import console, watching
from lensrain.tools.command import DEFAULT, REFUSED, Parser, run_command, tell

from . import bake, reading, sources
from .job import Job

_NAME = "lensrain-bake"


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    return run_command(_NAME, lambda: _work(options))


def _parser() -> Parser:
    parser = Parser(
        prog=_NAME,
        description="Bake painted droplet masks into an atlas for LensRain(textures=...).",
        epilog=f"A mask is a {pictures.KINDS} of up to {pictures.MAX_SIDE} pixels a side.",
    )
    sizes = f"a cell's side in pixels, {atlas.MIN_CELL} to {bake.MAX_SIZE}"
    angles = "how steeply the water meets the glass, {} to {}".format(*bake.CONTACT_ANGLES_DEG)
    add = parser.add_argument
    add("masks", nargs="*", type=Path, metavar="MASK_OR_FOLDER", help="one cell each (default: stock shapes)")
    add("-o", "--output", type=Path, default="droplets.png", metavar="F", help="the atlas" + DEFAULT)
    add("--size", type=int, default=bake.SIZE, metavar="N", help=sizes + DEFAULT)
    add("--contact-angle", type=float, default=bake.CONTACT_ANGLE_DEG, metavar="DEG", help=angles + DEFAULT)
    add("--read", choices=reading.WAYS, default="auto", help="which part of a mask is the drop" + DEFAULT)
    add("--sheet", type=Path, metavar="F", help="also write a sheet of each shape's mask, offsets and drop")
    add("--watch", action="store_true", help="bake again on each save, until Ctrl+C")
    return parser


def _work(options: argparse.Namespace) -> int:
    checks.number("--size", options.size, atlas.MIN_CELL, bake.MAX_SIZE)
    checks.number("--contact-angle", options.contact_angle, *bake.CONTACT_ANGLES_DEG)
    job = Job(options.masks, options.output, options.sheet, options.size, options.contact_angle, options.read)
    if options.watch:
        _watch(job)
    return _bake(job)


def _bake(job: Job) -> int:
    status = 0
    try:
        done = job.run()
        for note in (note for baked in done for note in baked.notes):
            tell(_NAME, note)
        written = " and ".join(str(path) for path in (job.output, job.sheet) if path)
        console.say(f"wrote {written}: {len(done)} shape{'s' * (len(done) > 1)} of {job.size} pixels")
    except* ValueError as refused:
        for error in refused.exceptions:
            tell(_NAME, error)
        status = REFUSED
    return status


def _watch(job: Job) -> NoReturn:
    """Runs until interrupted. A refused mask may be half written, so it is reported and waited out."""
    if not job.inputs:
        raise ValueError("--watch needs a mask or a folder to watch")
    paths = _watched(job)
    job.check_outputs(paths)
    for path in paths:
        if not path.exists():
            raise ValueError(f"{path}: no such file")
    watch = watching.Watch(paths)
    console.say("watching for saves; Ctrl+C stops")
    while True:
        _bake(job)
        while not watch.changed(_watched(job)):
            time.sleep(watching.POLL_S)


def _watched(job: Job) -> list[Path]:
    try:
        return sources.gather(job.inputs)
    except ValueError:  # A folder that is empty for now.
        return []
