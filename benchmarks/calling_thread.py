"""What a game on a GPU pays, in turn with another commit: `python -m benchmarks.calling_thread [COMMIT]`.

With GALLIUM_NOOP, Mesa takes every call and draws nothing, so what is left is Python and the driver.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from .cases import CAMERAS, CASES, frame, scene, table, wet  # isort: skip - it sets the environment.
from .vignette import CYCLE, Cost, open_window  # isort: skip

from lensrain import LensRain

from .commits import LAST_RELEASE, checked_out

ROUNDS = 300


def costs(case: str, other: type[LensRain]) -> tuple[object, ...]:
    name, conditions = CASES[case]
    rains = wet(name, conditions), wet(name, conditions, other)
    frames: tuple[list[float], ...] = [], []
    for rain in rains:
        rain.draw()
    for _ in range(ROUNDS):
        for rain, times in zip(rains, frames, strict=True):
            for _ in range(CYCLE):
                start = time.thread_time()
                frame(rain, conditions)
                times.append(time.thread_time() - start)
    ours, theirs = (Cost.of(times, 1e-3) for times in frames)
    return case, ours, theirs, ours.median / theirs.median, *(len(rain.drops) for rain in rains)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=LAST_RELEASE)
    commit = parser.parse_args().commit
    os.environ["GALLIUM_NOOP"] = "1"
    print(f"{open_window()}\n")
    scene()()
    with tempfile.TemporaryDirectory() as folder:
        other = checked_out(commit, Path(folder)).LensRain
        rows = [costs(case, other) for case in CAMERAS]
    table(("Camera", "ms a frame", f"{commit}, ms", "Ratio", "Drops", f"{commit}'s"), *rows)


if __name__ == "__main__":
    main()
