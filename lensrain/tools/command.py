"""What the command-line tools share: a refusal is one line on stderr, never a traceback."""

import argparse
import sys
from collections.abc import Callable
from typing import NoReturn

from .. import __version__
from ..errors import GLError

REFUSED = 2
INTERRUPTED = 130
DEFAULT = " (default: %(default)s)"  # for the end of an option's help


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors are one line, without the usage text."""

    def error(self, message: str) -> NoReturn:
        self.exit(REFUSED, f"{self.prog}: {message}\n")


def add_version(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")


def tell(name: str, remark: object) -> None:
    """One line on stderr, from the command of this name."""
    print(f"{name}: {' '.join(str(remark).splitlines())}", file=sys.stderr, flush=True)


def run_command(name: str, work: Callable[[], int | None]) -> int:
    """Do a command's work and return its exit status."""
    try:
        return work() or 0
    except (ValueError, OSError, GLError) as error:
        tell(name, error)
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
