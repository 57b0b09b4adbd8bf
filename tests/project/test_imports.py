"""Imports point one way, and the simulations know nothing of GL or pygame."""

import ast
import configparser
import subprocess
import sys
from pathlib import Path

import pytest

import lensrain

ROOT = Path(__file__).parent.parent.parent
BASICS = {"arguments", "errors"}
# What each part of the plugin may import from the others.
ALLOWED = {
    "arguments": {"errors"},
    "gl": {"errors"},
    "atlas": {"files", "pictures"},
    "profiles": BASICS | {"atlas", "files"},
    "water": BASICS | {"profiles", "table"},
    "glass": BASICS | {"profiles", "water"},
    "render": BASICS | {"atlas", "gl", "glass", "physics", "profiles", "water"},
    "world": BASICS | {"gl", "physics", "snapshots", "table"},
}
GRAPHICS = {"OpenGL", "pygame", "moderngl"}


def imports_of(path):
    """The absolute dotted name of everything that a file imports."""
    package = path.relative_to(ROOT).parent.parts
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            yield from ((*base, *filter(None, (node.module or "").split(".")), a.name) for a in node.names)


def imports_under(folder):
    found = {name for path in (ROOT / folder).rglob("*.py") for name in imports_of(path)}
    assert found
    return found


@pytest.mark.parametrize("part", ALLOWED)
def test_each_part_imports_only_what_lies_below_it(part):
    used = {name[1] for name in imports_under(f"lensrain/{part}") if name[0] == "lensrain"}
    assert used <= ALLOWED[part] | {part}


def test_the_plugin_imports_neither_the_demo_nor_the_pipeline():
    assert not {part for name in imports_under("lensrain") for part in name[:2]} & {
        "demo_game",
        "content_pipeline",
    }
    assert "demo_game" not in {part for name in imports_under("content_pipeline") for part in name}


@pytest.mark.parametrize("folder", ["demo_game", "examples"])
def test_games_use_public_names_only(folder):
    used = {name[1] for name in imports_under(folder) if name[0] == "lensrain"}
    # `lensrain-demo` is also one of the commands, which share one way to report errors and write files.
    plumbing = {"files", "tools"} if folder == "demo_game" else set()
    assert used and used <= set(lensrain.__all__) | plumbing


@pytest.mark.parametrize("folder", ["demo_game", "content_pipeline", "tests", "benchmarks", "docs"])
def test_no_file_is_imported_under_two_names(folder):
    """Installed, these two are inside `lensrain`. Importing them by that name would load a second copy."""
    installed = {("lensrain", "demo_game"), ("lensrain", "content_pipeline")}
    assert not {name[:2] for name in imports_under(folder)} & installed


def test_the_water_imports_no_graphics():
    assert (
        not {name[0] for name in imports_under("lensrain/water") | imports_under("lensrain/glass")} & GRAPHICS
    )


def test_both_simulations_run_without_loading_any_graphics():
    script = (
        "import sys, lensrain; lensrain.LensRain('cockpit').update(0.5); lensrain.WorldRain().update(0.1);"
        "print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert not set(loaded.stdout.split()) & GRAPHICS


def test_every_package_is_listed_for_the_wheel():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    folders = [
        path.parent.relative_to(ROOT)
        for top in ("lensrain", "content_pipeline", "demo_game")
        for path in (ROOT / top).rglob("__init__.py")
    ]
    packages = {".".join(f.parts if f.parts[0] == "lensrain" else ("lensrain", *f.parts)) for f in folders}
    assert set(setup["options"]["packages"].split()) == packages | {"lensrain.shaders"}
