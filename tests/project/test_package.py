"""The package says which version it is, in the same words everywhere."""

import re
from pathlib import Path

import pytest

import lensrain
from content_pipeline import cli as bake
from demo_game import cli as demo
from lensrain.tools import cli as tools

ROOT = Path(__file__).parent.parent.parent
COMMANDS = {"lensrain": tools.main, "lensrain-bake": bake.main, "lensrain-demo": demo.main}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_prints_the_version(name, capsys):
    with pytest.raises(SystemExit) as ending:
        COMMANDS[name](["--version"])
    assert ending.value.code == 0
    assert capsys.readouterr().out == f"{name} {lensrain.__version__}\n"


def test_the_changelog_starts_with_this_version():
    versions = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert versions[0] == lensrain.__version__
