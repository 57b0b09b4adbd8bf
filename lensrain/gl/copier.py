"""Copying a texture by drawing it, where a blit will not do. Use it under a draw guard."""

from .context import Context
from .program import Program
from .vertices import FullscreenTriangle

WHOLE = (0.0, 0.0, 1.0, 1.0)


class Copier:
    def __init__(self, context: Context) -> None:
        self._triangle = FullscreenTriangle(context)
        self._program = Program(
            context, "common/fullscreen.vert", "common/copy.frag", attributes=["corner"], samplers=["picture"]
        )

    def draw(self, part: tuple[float, float, float, float] = WHOLE) -> None:
        """Stretch this x, y, width and height of the texture on unit 0 over the viewport."""
        self._program.use(part=part)
        self._triangle.draw()
