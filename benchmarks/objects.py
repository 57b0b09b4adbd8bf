"""What a context holds."""

from OpenGL import GL

_HIGHEST_NAME = 500


def object_count() -> int:
    kinds = (
        GL.glIsTexture,
        GL.glIsBuffer,
        GL.glIsFramebuffer,
        GL.glIsVertexArray,
        GL.glIsProgram,
        GL.glIsShader,
    )
    return sum(bool(exists(name)) for exists in kinds for name in range(1, _HIGHEST_NAME))


def texture_bytes() -> float:
    """Of the top level of every texture in the context."""
    total = 0.0
    for name in filter(GL.glIsTexture, range(1, _HIGHEST_NAME)):
        GL.glBindTexture(GL.GL_TEXTURE_2D, name)
        width, height, *bits = (
            int(GL.glGetTexLevelParameteriv(GL.GL_TEXTURE_2D, 0, getattr(GL, f"GL_TEXTURE_{part}")))
            for part in ("WIDTH", "HEIGHT", "RED_SIZE", "GREEN_SIZE", "BLUE_SIZE", "ALPHA_SIZE")
        )
        total += width * height * sum(bits) / 8
    return total
