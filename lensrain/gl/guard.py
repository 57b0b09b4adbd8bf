"""The state guard: neutral state for our drawing, and the game's own put back afterwards.

All of its queries come in one burst, since each burst can stall a threaded driver. A game leaves much the
same state on every frame, so the calls that a state needs are worked out once. It never calls glGetError: a
pending error is the game's. state.py has the tables of what is guarded.
"""

import ctypes
import functools
import struct
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from . import enums as GL
from .context import Call, Context

_CELL_BYTES, _LONGEST_ANSWER = 4, 4
_PROGRAM, _ACTIVE_UNIT = 0, 1  # The first two answers, in a guard that draws.
_CLIENT_ARRAYS = (GL.VERTEX_ARRAY, GL.NORMAL_ARRAY, GL.COLOR_ARRAY, GL.TEXTURE_COORD_ARRAY)


class GuardedValue(NamedTuple):
    """State that glGet reads. `write` takes the numbers of all its `names`, in order."""

    names: tuple[int, ...]
    write: Callable[..., object]
    neutral: tuple[Any, ...] | None = None  # What the guarded code may assume. A None in it: anything.
    changes: bool = True  # False if the guarded code leaves it neutral, which often saves the write back.
    layout: str = "i"  # Of each name's answer, as `struct` spells it.
    unit: int | None = None  # The texture unit that it belongs to.


class GuardedSwitch(NamedTuple):
    """State that glEnable sets. It is turned off."""

    capability: int
    changes: bool = False


class Guard:
    """`with guard:` makes all this state neutral, until the block ends.

    A guard that `draws` also puts back the current program, the active texture unit and the client arrays,
    and makes the calls in the context's `to_undo`.
    """

    def __init__(
        self,
        context: Context,
        values: Iterable[GuardedValue],
        switches: Iterable[GuardedSwitch] = (),
        *,
        draws: bool = False,
    ) -> None:
        self._context, self._draws, gl = context, draws, context.gl
        self._values, self._switches = list(values), list(switches)
        if draws:
            self._values.insert(_PROGRAM, GuardedValue((GL.CURRENT_PROGRAM,), gl.UseProgram))
            self._values.insert(_ACTIVE_UNIT, GuardedValue((GL.ACTIVE_TEXTURE,), gl.ActiveTexture))
        self._capabilities = [switch.capability for switch in self._switches]
        self._layout = "".join(value.layout * len(value.names) for value in self._values)
        self._answers = (ctypes.c_int * (len(self._layout) + _LONGEST_ANSWER))()
        self._queries = list(self._list_queries())
        self._calls_for = functools.lru_cache(maxsize=16)(self._list_calls)
        self._undo: list[Call] = []
        self._pushed_arrays = False

    def __enter__(self) -> None:
        gl, answers = self._context.gl, self._answers
        self._undo = []  # Whatever an interrupted block left there is stale.
        try:
            if self._draws:
                answers[_ACTIVE_UNIT] = 0
                self._context.to_undo.clear()
            for query, arguments in self._queries:
                query(*arguments)
            if self._draws and answers[_PROGRAM]:
                # A program that was deleted while in use dies when another takes its place.
                gl.GetProgramiv(answers[_PROGRAM], GL.DELETE_STATUS, ctypes.byref(deleted := ctypes.c_int()))
                if deleted.value:
                    answers[_PROGRAM] = 0
            calls, self._undo = self._calls_for(bytes(answers), bytes(map(gl.IsEnabled, self._capabilities)))
            for write, arguments in calls:
                write(*arguments)
            if self._draws and not self._context.has_vertex_arrays:
                self._put_client_arrays_aside()
        except BaseException:
            if self._draws and answers[_ACTIVE_UNIT]:  # Reading the units changed it.
                gl.ActiveTexture(answers[_ACTIVE_UNIT])
            self._restore()
            raise

    def __exit__(self, *_: object) -> None:
        try:
            self._restore()
        except BaseException:
            self._restore()  # It was interrupted, and every write can be done twice.
            raise

    def _restore(self) -> None:
        if self._pushed_arrays:
            self._pushed_arrays = False
            self._context.gl.PopClientAttrib()
        if self._draws:
            for write, arguments in self._context.to_undo:
                write(*arguments)
        for write, arguments in self._undo:
            write(*arguments)

    def _list_queries(self) -> Iterable[Call]:
        gl, offset, active_unit = self._context.gl, 0, None
        for value in self._values:
            if value.unit not in (None, active_unit):
                active_unit = value.unit
                yield gl.ActiveTexture, (GL.TEXTURE0 + (active_unit or 0),)
            get = gl.GetFloatv if "f" in value.layout else gl.GetIntegerv
            for name in value.names:
                yield get, (ctypes.c_uint(name), ctypes.c_void_p(ctypes.addressof(self._answers) + offset))
                offset += _CELL_BYTES * len(value.layout)

    def _list_calls(self, answers: bytes, enabled: bytes) -> tuple[list[Call], list[Call]]:
        """Those that make this state neutral, and those that bring it back."""
        numbers, context = iter(struct.unpack_from(self._layout, answers)), self._context
        calls: list[Call] = []
        undo: list[Call] = []
        for (capability, changes), on in zip(self._switches, enabled, strict=True):
            if on:
                calls.append(context.switching(capability, False))
            if on or changes:
                undo.append(context.switching(capability, bool(on)))
        for names, write, neutral, changes, layout, unit in self._values:
            games = tuple(next(numbers) for _ in layout * len(names))
            wanted = tuple(own if to is None else to for own, to in zip(games, neutral or games, strict=True))
            if wanted != games:
                calls.append((write, wanted))
            if changes or wanted != games:
                undo.append((write, games))
            if changes and unit is not None:
                undo.append((context.gl.ActiveTexture, (GL.TEXTURE0 + unit,)))
        return calls, undo[::-1]

    def _put_client_arrays_aside(self) -> None:
        """With no vertex array objects, the game's arrays may be shorter than our draw."""
        gl = self._context.gl
        gl.PushClientAttrib(GL.CLIENT_VERTEX_ARRAY_BIT)
        self._pushed_arrays = True
        for array in _CLIENT_ARRAYS:
            gl.DisableClientState(array)
        for attribute in range(self._context.max_attributes):
            gl.DisableVertexAttribArray(attribute)
