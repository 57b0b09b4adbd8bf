"""The calling thread's time with the drawing left out, in turn with another commit's.

`python -m benchmarks.python_time [COMMIT]`. On a GPU this is most of what a game pays.
"""

import argparse
import importlib.util
import io
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from types import ModuleType

from .cases import CAMERAS, CASES, frame, scene, table, wet  # isort: skip - it sets the environment.
from .vignette import CYCLE, Cost, open_window  # isort: skip

from .calls import drawing_left_out

LAST_RELEASE = "e309c41"
ROUNDS = 300


def checked_out(commit: str, folder: Path) -> ModuleType:
    """That commit's lensrain, imported under another name."""
    command = ["git", "archive", commit, "lensrain", "shaders"]
    archive = subprocess.run(command, cwd=Path(__file__).parent.parent, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        sys.exit(f"git cannot export {commit}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    spec = importlib.util.spec_from_file_location("other", folder / "lensrain" / "__init__.py")
    assert spec and spec.loader
    sys.modules[spec.name] = other = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(other)
    return other


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=LAST_RELEASE)
    commit = parser.parse_args().commit
    print(f"{open_window()}\n")
    scene()()
    rows: list[tuple[object, ...]] = [
        ("Camera", "ms a frame", f"{commit}, ms", "Ratio", "Drops", f"{commit}'s")
    ]
    with tempfile.TemporaryDirectory() as folder:
        other = checked_out(commit, Path(folder))
        with drawing_left_out(), drawing_left_out(other.gl.functions.Functions):
            for case in CAMERAS:
                name, conditions = CASES[case]
                rains = wet(name, conditions), wet(name, conditions, other.LensRain)
                frames: tuple[list[float], ...] = [], []
                rains[0].prepare()
                rains[1].draw()
                for _ in range(ROUNDS):
                    for rain, times in zip(rains, frames, strict=True):
                        for _ in range(CYCLE):
                            start = time.thread_time()
                            frame(rain, conditions)
                            times.append(time.thread_time() - start)
                ours, theirs = (Cost.of(times, 1e-3) for times in frames)
                rows.append((case, ours, theirs, ours.median / theirs.median, *(len(r.drops) for r in rains)))
    table(*rows)


if __name__ == "__main__":
    main()
