"""What a program can rely on in whichever lensrain is imported, as plain data."""

import argparse
import configparser
import contextlib
import dataclasses
import hashlib
import importlib
import inspect
import warnings
from pathlib import Path
from unittest import mock

import lensrain
from lensrain.atlas import Atlas

COMMANDS = {
    "lensrain": "lensrain.tools.cli",
    "lensrain-bake": "content_pipeline.cli",
    "lensrain-demo": "demo_game.cli",
}
SQUARE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
# The classes that a game makes, and how to make one, since some attributes exist only on an instance.
INSTANCE_ARGUMENTS = {
    **dict.fromkeys(["LensRain", "Profile", "RenderTarget", "WorldRain"], list),
    "GlassRain": lambda: [[lensrain.Pane(SQUARE)]],
    "Pane": lambda: [SQUARE],
    "Wiper": lambda: [(0.5, 0, 0), (0.9, 0.1, 0), (0.1, 0.1, 0)],
}


def names():
    """Each public class and member: a callable's parameters, or whether a value can be assigned."""
    found = {}
    for name in lensrain.__all__:
        kind = getattr(lensrain, name)
        if name not in INSTANCE_ARGUMENTS:
            found[name] = "read"
            continue
        found[name] = _parameters(kind)
        instance = kind(*INSTANCE_ARGUMENTS[name]())
        for member in dir(instance):
            if not member.startswith("_") or member in ("__enter__", "__exit__"):
                found[f"{name}.{member}"] = _member(instance, member)
        if hasattr(instance, "drops"):
            found |= {f"{name}.drops[{column}]": "read" for column in instance.drops.dtype.names}
    return found


def _member(instance, name):
    declared = inspect.getattr_static(instance, name)
    if isinstance(declared, property):
        return "write" if declared.fset else "read"
    if callable(value := getattr(instance, name)):
        return _parameters(value)
    return "read" if dataclasses.is_dataclass(instance) else "write"


def _parameters(function):
    return {
        name: {
            "position": index if parameter.kind == parameter.POSITIONAL_OR_KEYWORD else None,
            "default": None if parameter.default is parameter.empty else repr(parameter.default),
        }
        for index, (name, parameter) in enumerate(inspect.signature(function).parameters.items())
        if not name.startswith("_")
        and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }


def flags():
    """Each command, subcommand and option, with how many values it takes and each of its choices."""
    setup = configparser.ConfigParser()
    setup.read(Path(lensrain.__file__).parents[1] / "setup.cfg")
    found = []
    for script in setup["options.entry_points"]["console_scripts"].strip().splitlines():
        command = script.split()[0]
        found += _options(command, _parser_of(COMMANDS[command]))
    return found


def _parser_of(module):
    stop = mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit)
    with stop as parse_args, contextlib.suppress(SystemExit):
        importlib.import_module(module).main([])
    return parse_args.call_args.args[0]


def _options(command, parser):
    yield command
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from _options(f"{command} {name}", subparser)
        for flag in action.option_strings:
            yield f"{command} {flag}" if action.nargs == 0 else f"{command} {flag} VALUE"
            yield from (f"{command} {flag} {choice}" for choice in action.choices or ())


def atlas_digest(path):
    """Of its shapes and of the colours inside them."""
    with warnings.catch_warnings(action="ignore"):  # One with a palette draws a warning.
        cells = Atlas.load(path).cells
    shapes = cells[..., 3]
    return hashlib.sha256(
        repr(cells.shape).encode() + shapes.tobytes() + cells[shapes > 0].tobytes()
    ).hexdigest()
