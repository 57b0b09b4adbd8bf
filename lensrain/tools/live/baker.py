"""`lensrain preview --masks`: a process that bakes the masks as they are saved.

In a process of its own, a long bake never stalls the window, and the plugin never imports the pipeline.
"""

import contextlib
import json
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..bake_options import BakeOptions

_WORKER = "lensrain.content_pipeline.worker"


class Report(NamedTuple):
    """One bake. With any errors, the atlas is as it was."""

    notes: list[str]
    errors: list[str]
    is_last: bool = False


class Baker:
    def __init__(self, atlas: Path, lines: Iterable[bytes]) -> None:
        self.atlas = atlas
        self.reports: queue.SimpleQueue[Report] = queue.SimpleQueue()
        self.reader = threading.Thread(target=self._read, args=[lines], daemon=True)
        self.reader.start()

    def _read(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            if line.startswith(b"{"):
                self.reports.put(Report(**json.loads(line)))
        self.reports.put(Report([], ["the baking process has stopped; start the preview again"], True))


@contextlib.contextmanager
def start_baker(masks: list[Path], options: BakeOptions) -> Iterator[Baker]:
    with tempfile.TemporaryDirectory(prefix="lensrain-", ignore_cleanup_errors=True) as folder:
        atlas = Path(folder, "droplets.png")
        command = [sys.executable, "-P", "-m", _WORKER, json.dumps(options), str(atlas), *map(str, masks)]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as worker:
            baker = Baker(atlas, worker.stdout or ())
            try:
                yield baker
            finally:
                worker.kill()
                baker.reader.join()
