"""How long `prepare` takes with no shader cache, beside another commit's.

`python -m benchmarks.loading [COMMIT]`. Each has a window of its own, so neither reuses the other's shaders.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from .cases import table  # isort: skip - it sets the environment.
from .vignette import open_window  # isort: skip

import pygame
from OpenGL import GL

from lensrain import LensRain

from .commits import LAST_RELEASE, checked_out


def seconds_to_prepare(kind: type[LensRain]) -> float:
    open_window()
    start = time.process_time()
    with kind() as rain:
        rain.prepare()
        GL.glFinish()
        taken = time.process_time() - start
    pygame.display.quit()
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=LAST_RELEASE)
    commit = parser.parse_args().commit
    os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = map(seconds_to_prepare, (LensRain, checked_out(commit, Path(folder)).LensRain))
    table(("prepare(), s of processor time", f"{commit}, s", "Ratio"), (ours, theirs, ours / theirs))


if __name__ == "__main__":
    main()
