"""Profiles as TOML files: finding, reading and writing them."""

import difflib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .. import files
from . import toml_text
from .fields import Spec

VERSION = 1
_FIRST_CAMERAS = ("third_person", "cockpit", "tv_replay", "bike_mounted")
# A game may already have a profile with one of these names, so its own file comes first.
_LATER_CAMERAS = ("top_down",)
STOCK = _FIRST_CAMERAS + _LATER_CAMERAS

_CONTENT = Path(__file__).parent.parent / "content"
STOCK_FILES = tuple(_CONTENT / f"{name}.toml" for name in STOCK)
_MAX_BASES = 32


def read(name_or_path: "str | os.PathLike[str]", fields: Iterable[str]) -> dict[Path, dict[str, Any]]:
    """The values that each file gives: the one named, and then its bases."""
    chain: dict[Path, dict[str, Any]] = {}
    path = find(name_or_path, Path())
    while path.resolve() not in map(Path.resolve, chain) and len(chain) < _MAX_BASES:
        with files.naming(path):
            chain[path] = values = _checked_keys(toml_text.load(path, is_stock=path in STOCK_FILES), fields)
            if isinstance(values.get("textures"), str) and values["textures"]:
                values["textures"] = _beside(path, values["textures"])
            if (base := values.pop("base", None)) is None:
                return chain
            if not isinstance(base, str):
                raise ValueError(f"base must be a profile's name or a path in quotes, not {base!r}")
            path = find(base, path.parent, already_read=chain)
    raise ValueError(f"the base files form a loop: {' -> '.join(map(str, [*chain, path]))}")


def find(name_or_path: "str | os.PathLike[str]", folder: Path, already_read: Iterable[Path] = ()) -> Path:
    """`already_read` lets a game's own top_down.toml name the stock "top_down" as its base."""
    if not isinstance(name_or_path, str | os.PathLike):
        raise TypeError(f"profile must be a stock name or a TOML path, not {name_or_path!r:.60}")
    given = os.fspath(name_or_path)
    stock = _stock_name(name_or_path) if isinstance(name_or_path, str) else None
    if stock not in _FIRST_CAMERAS:
        own = _own_file(folder / os.path.expanduser(given))  # noqa: PTH111 - Path's raises for an unknown user.
        if own and not (stock and own.resolve() in map(Path.resolve, already_read)):
            return own
    if stock is None:
        raise ValueError(f"unknown profile {given!r}: it is no file, and none of {', '.join(STOCK)}")
    return _CONTENT / f"{stock}.toml"


def _stock_name(given: str) -> str | None:
    return {name.replace("_", ""): name for name in STOCK}.get(_plain(given).replace("_", ""))


def _own_file(path: Path) -> Path | None:
    """Notepad adds .txt, and Windows hides the extension that people then leave out."""
    candidates = (path, Path(f"{path}.toml"), Path(f"{path}.txt"))
    return next(filter(os.path.isfile, candidates), None)  # Path.is_file raises for a name that is too long.


def write(values: Mapping[str, Any], specs: Mapping[str, Spec]) -> str:
    lines, group = ["# A lensrain profile.", f"version = {VERSION}"], ""
    for name, spec in specs.items():
        if spec.group != group:
            group = spec.group
            lines += ["", f"# ---- {group} ----"]
        lines += ["", f"# {spec.meaning}.", f"# Unit: {spec.unit}. Range: {spec.span}."]
        lines.append(f"{name} = {_literal(values[name])}")
    return "\n".join(lines) + "\n"


def _literal(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str | None):
        # In ASCII, which every console prints and every editor saves as it is.
        path = (value or "").replace(os.sep, "/")
        return '"' + re.sub(r'[^ -~]|["\\]', lambda found: f"\\U{ord(found[0]):08x}", path) + '"'
    return repr(value)


def _beside(file: Path, given: str) -> Path:
    """A path that a file names, which may have been typed on Windows."""
    return file.parent.resolve() / os.path.expanduser(given.replace("\\", "/"))  # noqa: PTH111


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def _checked_keys(given: dict[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    values = {_plain(key): value for key, value in given.items()}
    version = values.get("version", VERSION)
    if type(version) not in (int, float) or not version >= 1 or version % 1:
        raise ValueError(f"version must be a whole number from 1, not {version!r}")
    if version > VERSION:
        raise ValueError(
            f"is a version {version} profile, and this lensrain reads {VERSION}: upgrade lensrain"
        )
    if len(values) < len(given):
        raise ValueError("a key is given twice, in different spellings")
    known = [*fields, "base", "version"]
    for key, value in values.items():
        if isinstance(value, dict):
            raise ValueError(f"a profile has no sections: take out the line [{key}]")
        if key not in known:
            nearest = difflib.get_close_matches(key, known, n=1, cutoff=0)[0]
            raise ValueError(f"unknown key {key!r}: the nearest is {nearest!r}")
    values.pop("version", None)
    return values
