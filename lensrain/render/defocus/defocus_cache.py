"""Defocus atlases are slow to make, so each is kept for as long as any instance may want it, and shared."""

import weakref
from collections import deque
from typing import Any

from ...atlas import Atlas
from .defocus_atlas import DefocusAtlas, defocus_atlas

KEPT = 8  # By each instance, for its camera cuts; and as many of the latest, for the instances to come.

_alive: weakref.WeakValueDictionary[tuple[bytes, float], DefocusAtlas] = weakref.WeakValueDictionary()
_latest: deque[DefocusAtlas] = deque(maxlen=KEPT)


class DefocusCache:
    """One instance's hold on those that it has drawn with."""

    def __init__(self) -> None:
        self._used: deque[DefocusAtlas] = deque(maxlen=KEPT)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def get(self, atlas: Atlas, rim_width: float) -> DefocusAtlas:
        key = atlas.digest, rim_width
        if (blurred := _alive.get(key)) is None:
            _alive[key] = blurred = defocus_atlas(atlas, rim_width)
            _latest.append(blurred)
        if blurred not in self._used:
            self._used.append(blurred)
        return blurred
