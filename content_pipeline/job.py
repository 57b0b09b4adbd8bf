"""One bake as the command line asked for it: masks in, an atlas and perhaps a contact sheet out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lensrain import atlas, files, pictures
from lensrain.tools import console, outputs, watching

from . import masks, shapes, sheet, sources
from .bake import bake


class Baked(NamedTuple):
    name: str
    cell: NDArray[np.uint8]
    notes: list[str]


@dataclass
class Job:
    inputs: list[Path]
    output: Path
    sheet: Path | None
    size: int
    contact_angle_deg: float
    way: str
    # Under --watch, a save then costs one mask's bake and not the whole folder's.
    _baked: dict[watching.Stamp, Baked] = field(default_factory=dict)

    def check_outputs(self, paths: list[Path]) -> None:
        for path in filter(None, (self.output, self.sheet)):
            outputs.check(path, [".png"], paths)
        if self.sheet and self.sheet.resolve() == self.output.resolve():
            raise ValueError(f"--sheet and -o both name {self.output}; give each its own file")

    def run(self) -> list[Baked]:
        """Write the outputs. If masks are refused, raise a group with an error for each and write nothing."""
        paths = sources.gather(self.inputs)
        self.check_outputs(paths)
        steps: list[Callable[[], Baked]] = [partial(self._bake_file, path) for path in paths]
        steps = steps or [partial(self._bake_stock, shape) for shape in shapes.STOCK]
        if atlas.grid(len(steps))[0] * self.size > pictures.MAX_SIDE:
            raise ValueError(
                f"{len(steps)} shapes of {self.size} pixels make an atlas over {pictures.MAX_SIDE} pixels "
                "wide; lower --size or take fewer masks"
            )
        current = set(map(watching.stamp, paths))
        self._baked = {stamp: baked for stamp, baked in self._baked.items() if stamp in current}
        done, refused = [], []
        for step in console.progress("baking", steps):
            try:
                done.append(step())
            except ValueError as error:
                refused.append(error)
        if refused:
            raise ExceptionGroup("masks were refused", refused)
        result = atlas.Atlas(np.stack([baked.cell for baked in done]))
        result.save(self.output)
        if self.sheet:
            sheet.save(self.sheet, result.cells, [baked.name for baked in done])
        return done

    def _bake_stock(self, shape: shapes.Shape) -> Baked:
        return Baked(shape.name, bake(shape.mask(), self.size, self.contact_angle_deg), [])

    def _bake_file(self, path: Path) -> Baked:
        stamp = watching.stamp(path)
        if stamp not in self._baked:
            cover, notes = masks.load(path, self.way, self.size)
            with files.naming(path):
                self._baked[stamp] = Baked(path.name, bake(cover, self.size, self.contact_angle_deg), notes)
        return self._baked[stamp]
