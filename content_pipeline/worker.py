"""The process that bakes for `lensrain preview --masks`.

It writes a line of JSON for each bake and an empty line at each poll. Once the preview is gone that write
fails, and so ends this process too.
"""

import contextlib
import json
import sys
from pathlib import Path

from lensrain.tools.bake_options import BakeOptions
from lensrain.tools.live.baker import Report

from .job import Job


def main(options: str, atlas: str, *masks: str) -> None:
    job = Job(list(map(Path, masks)), Path(atlas), None, BakeOptions(*json.loads(options)), is_temporary=True)
    with (
        open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as pipe,
        contextlib.redirect_stdout(None),
    ):

        def send(report: Report | None) -> None:
            pipe.write((json.dumps(report._asdict()) if report else "").encode() + b"\n")

        try:
            for result in job.watch():
                send(Report(result.notes, result.errors) if result else None)
        except ValueError as error:
            send(Report([], [str(error)], is_last=True))


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt, OSError):
        main(*sys.argv[1:])
