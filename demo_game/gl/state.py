"""The few switches that the demo's passes change."""

from collections.abc import Mapping, Sequence

from OpenGL import GL


def clear(colour: Sequence[float]) -> None:
    set_state()
    GL.glClearColor(*colour)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)


def set_state(*, depth: bool = False, blend: bool = False, cull: bool = False) -> None:
    """Blending is premultiplied, and what is blended writes no depth."""
    switches: Mapping[int, bool] = {GL.GL_DEPTH_TEST: depth, GL.GL_BLEND: blend, GL.GL_CULL_FACE: cull}
    for switch, on in switches.items():
        (GL.glEnable if on else GL.glDisable)(switch)
    GL.glDepthMask(not blend)
    GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
