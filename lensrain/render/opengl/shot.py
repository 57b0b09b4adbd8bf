"""What one `draw` with OpenGL is given, apart from the water."""

from typing import NamedTuple

from ...gl.frame import Frame
from ..light import Light
from ..options import RenderOptions


class Shot(NamedTuple):
    frame: Frame
    source: int | None  # The texture that holds the scene, if the frame does not.
    options: RenderOptions
    light: Light
    reversed_depth: bool = False  # Depth rises toward the eye.
