"""Snapshots of each kind of rain: its state, pickled without its zeros or what never changes."""

import io
import pickle
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from .glass.sheet import Sheet
from .profiles import Profile
from .world.simulation.terrain import Terrain

LEAST_PACKED_BYTES = 2048


class Snapshot:
    """The water, wipers and weather at one moment. It has no public parts: give it to `restore`."""

    def __init__(self, kind: str, state: object, label: Any) -> None:
        self._kind = kind  # The name of the class that can restore it.
        self._label = label  # What that class must know of it before it does.
        file = io.BytesIO()
        pickler = _Pickler(file, pickle.HIGHEST_PROTOCOL)
        pickler.kept = self._kept = list[object]()
        pickler.dump(state)
        self._bytes = file.getvalue()


def label_of(snapshot: Snapshot, kind: str) -> Any:
    if not isinstance(snapshot, Snapshot) or snapshot._kind != kind:
        given = f"a {snapshot._kind}'s" if isinstance(snapshot, Snapshot) else f"{snapshot!r:.60}"
        raise TypeError(f"snapshot must be what {kind}.snapshot() returned, not {given}")
    return snapshot._label


def state_of(snapshot: Snapshot, sheet: Sheet | None = None) -> Any:
    """A fresh copy, which lies on `sheet` if it lay on one."""
    unpickler = _Unpickler(io.BytesIO(snapshot._bytes))
    unpickler.shared = [*snapshot._kept, sheet]
    return unpickler.load()


class _Pickler(pickle.Pickler):
    kept: list[object]  # These never change, and a terrain's ground function may hold the whole game.

    def persistent_id(self, value: object) -> int | None:
        """A place in `_Unpickler.shared`."""
        if isinstance(value, Profile | Terrain):
            self.kept.append(value)
            return len(self.kept) - 1
        return -1 if isinstance(value, Sheet) else None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, glm.dvec3 | glm.dmat3x3):  # Their own pickles name a deprecated module.
            return _from_glm, (type(value).__name__, value.to_list())
        # Most of a large array is zeros, or the zero halves of round numbers.
        if type(value) is not np.ndarray or value.nbytes < LEAST_PACKED_BYTES or value.nbytes % 4:
            return NotImplemented
        words = value.ravel().view(np.uint32)
        kept = words != 0
        return _unpacked, (np.packbits(kept).tobytes(), words[kept].tobytes(), value.shape, value.dtype)


class _Unpickler(pickle.Unpickler):
    shared: list[object]

    def persistent_load(self, place: int) -> object:
        return self.shared[place]


def _from_glm(kind: str, terms: list[Any]) -> Any:
    return getattr(glm, kind)(terms)


def _unpacked(bits: bytes, words: bytes, shape: Iterable[int], dtype: np.dtype[Any]) -> NDArray[Any]:
    array = np.zeros(tuple(shape), dtype)
    own = array.reshape(-1).view(np.uint32)
    kept = np.unpackbits(np.frombuffer(bits, np.uint8), count=len(own)).view(bool)
    own[kept] = np.frombuffer(words, np.uint32)
    return array
