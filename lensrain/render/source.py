"""The `source=` of a draw: a texture of the game's, in whatever type its engine wraps it."""

from typing import Any

import numpy as np

from .target import RenderTarget


def check_source(source: Any) -> None:
    if source is None or isinstance(source, RenderTarget):
        return
    # Everything in moderngl has a `glo`, and the name of a buffer may well be that of some texture too.
    name = source.glo if hasattr(source, "glo") and hasattr(source, "swizzle") else source
    if isinstance(name, bool) or not isinstance(name, int | np.integer):
        raise TypeError(
            f"source must be a RenderTarget, a GL texture name or a moderngl texture, not {source!r:.60}"
        )
    if not 0 < name < 2**32:
        raise ValueError(f"source {name} is no texture: pass a name from glGenTextures")


def texture_of(source: Any) -> int | None:
    """The GL name of a checked source."""
    texture = source.texture if isinstance(source, RenderTarget) else getattr(source, "glo", source)
    return None if texture is None else int(texture)
