"""A real high-DPI window: pygame-ce's, under Weston at a scale of 2. `.ci/platforms hidpi` sets that up."""

import os
import subprocess
import sys
from pathlib import Path

from ..tools.scene import saved
from ..tools.test_high_dpi import check_wet_around_the_dry_rectangle

GAME = """
import pygame
from tests import glhost
from tests.tools.scene import SCENE
pygame.display.init()
window = pygame.Window(size=(160, 90), opengl=True, allow_high_dpi=True)
while True:
    pygame.event.get()
    assert window.size == (160, 90)
    glhost.GL.glViewport(0, 0, 320, 180)
    glhost.show(SCENE / 255)
    window.flip()
"""


def test_run_covers_every_pixel_and_takes_dry_in_points(tmp_path):
    (tmp_path / "game.py").write_text(GAME)
    command = "-m lensrain run --profile=bike_mounted --dry=10,5,100,30 --frames=5 --screenshot=a.png game.py"
    path = os.pathsep.join([os.environ["LENSRAIN_TEST_PYGAME_CE"], str(Path(__file__).parents[2])])
    subprocess.run(
        [sys.executable, *command.split()], cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, check=True
    )
    check_wet_around_the_dry_rectangle(saved(tmp_path / "a.png"))
