import os
import subprocess
import sys
from pathlib import Path

import pytest

from demo_game.race.track import Track

ROOT = Path(__file__).parents[2]
DEMO = [sys.executable, "-m", "demo_game"]


def environment(**changes):
    """That of a machine with no display."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    kept = {name: value for name, value in os.environ.items() if name not in hidden}
    return {**kept, "PYTHONPATH": str(ROOT), **changes}


@pytest.fixture
def run_demo(tmp_path):
    """Runs the command in an empty folder."""

    def run(*arguments, **changes):
        command = [*DEMO, *map(str, arguments)]
        return subprocess.run(
            command, cwd=tmp_path, env=environment(**changes), capture_output=True, text=True, timeout=300
        )

    return run


@pytest.fixture(scope="session")
def track():
    return Track()
