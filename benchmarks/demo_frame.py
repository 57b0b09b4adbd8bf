"""The cost of a 1280x720 frame of the race, and the time to the first: `python -m benchmarks.demo_frame`."""

import argparse
import os
import statistics
import subprocess
import sys
import time

from demo_game.settings import CAMERAS, LIGHTS, QUALITIES, Settings
from lensrain import LensRain

from .vignette import SIZE, Vignette

PLACES = 9
SECONDS_APART = 6  # so the places span a lap
ROUNDS = 5


def first_frame_seconds(*, cold: bool) -> float:
    """From starting Python until it has drawn a frame and exited. Cold, Mesa compiles every shader anew."""
    environment = os.environ | {"MESA_SHADER_CACHE_DISABLE": str(cold).lower()}
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "demo_game", "--headless", "--frames", "1"], check=True, env=environment
    )
    return time.perf_counter() - start


def lap_costs(settings: Settings) -> list[float]:
    """Update and draw, with both rains and the HUD, at places round the lap."""
    from demo_game.play import FRAME_SECONDS, open_app
    from demo_game.window import Window

    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    window, costs = Window(SIZE, headless=False, depth=False), []  # The vignette needs a window of this size.
    vignette = Vignette()
    with open_app(window, "race", settings, LensRain(settings.camera, seed=0)) as app:

        def frame() -> None:
            app.update(FRAME_SECONDS)
            app.draw()

        for _ in range(PLACES):
            costs.append(vignette.cost(frame, rounds=ROUNDS))
            for _ in range(4 * SECONDS_APART):
                app.update(0.25)
    window.close()
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quality", choices=tuple(QUALITIES), default="medium")
    parser.add_argument(
        "--light", choices=LIGHTS, default="night", help="night, with its glows, costs the most"
    )
    parser.add_argument("--only", choices=("start", *CAMERAS), help="measure one camera, or the start")
    options = parser.parse_args()
    if options.only in (None, "start"):
        cold, warm = (
            statistics.median(first_frame_seconds(cold=cold) for _ in range(ROUNDS)) for cold in (True, False)
        )
        print(f"first frame: {warm:.1f} s; {cold:.1f} s with no shader cache")
    if options.only == "start":
        return
    print(f"{'vignettes':<14}{'median':>8}{'worst':>8}")
    for camera in [options.only] if options.only else CAMERAS:
        costs = lap_costs(Settings(camera, options.light, quality=options.quality))
        print(f"{camera:<14}{statistics.median(costs):8.1f}{max(costs):8.1f}")


if __name__ == "__main__":
    main()
