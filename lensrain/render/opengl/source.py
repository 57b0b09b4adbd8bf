"""The `source=` of a draw: a texture of the game's, in whatever type its engine wraps it.

An engine's types are known by their attributes, so that no engine is imported.
"""

import ctypes
import sys
from typing import Any

import numpy as np

from ...gl import enums as GL
from .target import RenderTarget


def check_source(source: Any) -> None:
    if not isinstance(source, RenderTarget):
        texture_of(source)


def texture_of(source: Any) -> int | None:
    """Its GL name."""
    if source is None:
        return None
    if isinstance(source, RenderTarget):
        return source.texture
    name = _unwrap(source)
    if isinstance(name, ctypes.c_uint):
        name = name.value
    if isinstance(name, bool) or not isinstance(name, int | np.integer):
        raise TypeError(
            f"source must be a RenderTarget, a GL texture name or an engine's 2D texture, not {source!r:.60}"
        )
    if not 0 < name < 2**32:
        raise ValueError(f"source {name} is no texture: pass a name from glGenTextures")
    return int(name)


def _unwrap(source: Any) -> Any:
    """Buffers and framebuffers have names too, which may equal a texture's, so a name alone is not enough."""
    if hasattr(source, "glo") and hasattr(source, "swizzle"):  # moderngl and arcade
        return source.glo
    if hasattr(source, "id") and getattr(source, "target", None) == GL.TEXTURE_2D:  # pyglet
        whole = getattr(source, "owner", source)
        if whole is not source and (whole.width, whole.height) != (source.width, source.height):
            raise ValueError("source must be a whole texture, not a region of one")
        return source.id
    if hasattr(source, "id") and hasattr(source, "mipmaps"):  # raylib's Texture
        return source.id
    if hasattr(source, "depth") and hasattr(source, "texture"):  # raylib's RenderTexture
        return _unwrap(source.texture)
    if hasattr(source, "renderbuffer") and hasattr(source, "face"):  # zengl
        if source.renderbuffer:
            raise ValueError("source is a renderbuffer: blit it to an image with texture=True, and pass that")
        return _module_of(source).inspect(source)["texture"]
    panda = getattr(source, "_texture", source)  # Ursina wraps Panda3D's.
    if hasattr(panda, "prepare_now"):
        if panda.get_pad_x_size() or panda.get_pad_y_size():
            raise ValueError("source is padded to a power of two: set Panda3D's `textures-power-2 none`")
        context = _module_of(panda).GraphicsStateGuardianBase.get_default_gsg()
        return panda.prepare_now(0, context.get_prepared_objects(), context).get_native_id()
    return source


def _module_of(value: object) -> Any:
    return sys.modules[type(value).__module__]
