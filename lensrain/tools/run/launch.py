"""Starting a game in this process just as `python GAME.py` or `python -m MODULE` would.

runpy would take the game's `__main__` away again before its threads and exit handlers are done.
"""

import importlib.machinery
import importlib.util
import pkgutil
import sys
import types
from dataclasses import dataclass
from pathlib import Path

from ..command import INTERRUPTED, REFUSED, tell

NAME = "lensrain run"

_CRASHED = 1


class NoSuchModuleError(Exception):
    """The name after -m leads to nothing that can be run."""


@dataclass(frozen=True)
class Game:
    target: str
    is_module: bool
    arguments: list[str]

    @staticmethod
    def find(words: list[str]) -> "Game":
        """From the words that would follow `python`."""
        is_module = bool(words) and words[0].startswith("-m")
        if is_module:
            words = words[1:] if words[0] == "-m" else [words[0][2:], *words[1:]]
        if not words:
            raise ValueError("name the game: lensrain run GAME.py, or lensrain run -m MODULE")
        game = Game(words[0], is_module, words[1:])
        if not is_module and not game._script.is_file():
            raise ValueError(f"{game._script}: no such file")
        return game

    @property
    def _script(self) -> Path:
        path = Path(self.target)
        return path / "__main__.py" if path.is_dir() else path

    def play(self) -> None:
        """Run it. Any status but 0 leaves as a SystemExit."""
        _put_first_on_path(Path.cwd() if self.is_module else self._script.resolve().parent)
        sys.modules["__main__"] = main = types.ModuleType("__main__")
        try:
            exec(self._load_module(main) if self.is_module else self._load_script(main), vars(main))
        except NoSuchModuleError as error:
            tell(NAME, error)
            sys.exit(REFUSED)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        except Exception as error:
            trace = error.__traceback__
            while trace and trace.tb_frame.f_globals is globals():
                trace = trace.tb_next
            sys.excepthook(type(error), error.with_traceback(trace), trace)
            sys.exit(_CRASHED)

    def _load_script(self, main: types.ModuleType) -> types.CodeType:
        sys.argv = [self.target, *self.arguments]
        main.__file__ = str(self._script.absolute())
        main.__loader__ = importlib.machinery.SourceFileLoader("__main__", main.__file__)
        return compile(self._script.read_bytes(), main.__file__, "exec")

    def _load_module(self, main: types.ModuleType) -> types.CodeType:
        sys.argv = ["-m", *self.arguments]
        spec = _find_spec(self.target)
        if spec.submodule_search_locations is not None:
            spec = _find_spec(f"{self.target}.__main__")
        code = getattr(spec.loader, "get_code", lambda _: None)(spec.name)
        if not isinstance(code, types.CodeType):
            raise NoSuchModuleError(f"module {spec.name!r} has no Python code to run")
        sys.argv[0] = main.__file__ = str(spec.origin)
        main.__spec__, main.__loader__, main.__package__ = spec, spec.loader, spec.parent
        return code


def _find_spec(name: str) -> importlib.machinery.ModuleSpec:
    if name.endswith(".py") or name.startswith(".") or not name:
        raise NoSuchModuleError(f"-m takes a module's full name, not {name!r}; for a file, leave out the -m")
    try:
        spec = importlib.util.find_spec(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):  # One that the game's package imports.
            raise
        spec = None
    if spec is None:
        raise NoSuchModuleError(f"no module named {name!r}")
    return spec


def _put_first_on_path(folder: Path) -> None:
    """The game's own secrets.py or profile.py must win over a library's that this command has imported."""
    sys.path[: 0 if sys.flags.safe_path else 1] = [str(folder)]
    for found in pkgutil.iter_modules([str(folder)]):
        spec = getattr(sys.modules.get(found.name), "__spec__", None)
        if spec and spec.has_location and not Path(spec.origin).resolve().is_relative_to(folder / found.name):
            for name in [name for name in sys.modules if name.partition(".")[0] == found.name]:
                del sys.modules[name]
