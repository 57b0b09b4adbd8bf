"""What a frozen game needs of lensrain that no import statement shows."""

from pathlib import Path

import lensrain
from lensrain.gl.program import SHADERS

datas = [
    (str(Path(lensrain.__file__).parent / "content"), "lensrain/content"),
    (str(SHADERS), "lensrain/shaders"),
]

# PyOpenGL picks one of these by name at run time, and PyInstaller's own hook leaves out that for Wayland.
hiddenimports = ["OpenGL.platform.egl"]
