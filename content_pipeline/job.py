"""One bake as the command line asked for it: masks in, an atlas and perhaps a contact sheet out."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lensrain import atlas, files
from lensrain.tools import console, outputs
from lensrain.tools.bake_options import BakeOptions
from lensrain.tools.live import watching

from . import contact_sheet, masks, shapes, sources
from .bake import bake
from .contact_sheet import Entry

_Cell = NDArray[np.uint8]


class Result(NamedTuple):
    """With any errors, nothing was written. Each line names its file."""

    shapes: int
    notes: list[str]
    errors: list[str]


class _BakedFile(NamedTuple):
    stamp: files.Stamp
    entries: list[Entry]
    notes: list[str]
    cells: dict[bytes, _Cell]  # by the digest of the mask


@dataclass
class Job:
    inputs: list[Path]
    output: Path
    contact_sheet: Path | None
    options: BakeOptions
    is_temporary: bool = False  # Such an atlas is not worth the time that compressing it takes.
    # While watching, a save then costs only the bake of the drops that it changed.
    _baked: dict[Path, _BakedFile] = field(default_factory=dict)

    def run(self) -> Result:
        try:
            return self._run()
        except ValueError as error:
            return Result(0, [], [str(error)])

    def watch(self) -> Iterator[Result | None]:
        """A result now and after each save, and None at each poll between. A refusal does not end it."""
        paths = self._watched()
        self._check_outputs(paths)
        for path in paths:
            if not path.exists():
                raise ValueError(f"{path}: no such file")
        return self._follow(watching.Watch(paths))

    def _follow(self, watch: watching.Watch) -> Iterator[Result | None]:
        while True:
            yield self.run()
            while not watch.changed(self._watched()):
                yield None
                time.sleep(watching.POLL_S)

    def _watched(self) -> list[Path]:
        try:
            return sources.gather(self.inputs)[0]
        except ValueError:  # A folder that is empty for now.
            return []

    def _check_outputs(self, paths: list[Path]) -> None:
        for path in filter(None, (self.output, self.contact_sheet)):
            outputs.check(path, [".png"], paths)
        if self.contact_sheet and self.contact_sheet.resolve() == self.output.resolve():
            raise ValueError(f"--sheet and -o both name {self.output}; give each its own file")

    def _run(self) -> Result:
        paths, notes = sources.gather(self.inputs)
        self._check_outputs(paths)
        atlas.check_room(len(paths), self.options.size)
        self._baked = {path: self._baked[path] for path in paths if path in self._baked}
        entries = (
            [] if paths else [self._bake_stock(shape) for shape in console.progress("baking", shapes.STOCK)]
        )
        errors = []
        for path in console.progress("baking", paths):
            try:
                baked = self._bake_file(path, len(entries))
            except ValueError as error:
                errors.append(str(error))
                continue
            entries += baked.entries
            notes += [f"{path}: {note}" for note in baked.notes]
        if errors:
            return Result(0, [], errors)
        atlas.Atlas(np.stack([entry.cell for entry in entries])).save(
            self.output, 0 if self.is_temporary else 6
        )
        if self.contact_sheet:
            contact_sheet.save(self.contact_sheet, entries)
        return Result(len(entries), notes, [])

    def _bake_stock(self, shape: shapes.Shape) -> Entry:
        coverage = shape.mask()
        cell = bake(coverage, self.options.size, self.options.contact_angle)
        return Entry(shape.name, Image.fromarray(np.rint(255 * coverage).astype(np.uint8)), cell, [])

    def _bake_file(self, path: Path, shapes_before: int) -> _BakedFile:
        stamp, old = files.stamp(path), self._baked.get(path)
        if old and old.stamp == stamp:
            with files.naming(path):
                atlas.check_room(shapes_before + len(old.entries), self.options.size)
            return old
        found, notes = masks.load(path, self.options, shapes_before)
        if (frames := sources.header(path).frames) > 1:
            notes.append(f"has {frames} frames or pages; only the first was read")
        new, refusals = _BakedFile(stamp, [], notes, {}), []
        for number, mask in enumerate(
            console.progress(f"baking {path.name}", found) if found[1:] else found, 1
        ):
            digest = mask.digest()
            try:
                cell = old.cells[digest] if old and digest in old.cells else self._bake_mask(mask)
            except ValueError as error:
                refusals.append(error)
                continue
            new.cells[digest] = cell
            name = f"{path.name}, drop {number}" if found[1:] else path.name
            new.entries.append(Entry(name, mask.source, cell, [] if new.entries else notes))
        if not new.entries:
            raise ValueError(f"{path}: {refusals[0]}")
        if refusals:
            notes.append(f"left out {len(refusals)} of its {len(found)} drops: {refusals[0]}")
        self._baked[path] = new
        return new

    def _bake_mask(self, mask: masks.Mask) -> _Cell:
        return bake(mask.coverage, self.options.size, self.options.contact_angle, mask.normals, mask.heights)
