from typing import NamedTuple

import pytest

from content_pipeline.cli import main
from lensrain.atlas import Atlas


class Result(NamedTuple):
    status: int
    cells: object
    out: str
    errors: list


@pytest.fixture
def bake(tmp_path, monkeypatch, capfd):
    """Run lensrain-bake in an empty folder, and read back droplets.png if it succeeds."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, errors = capfd.readouterr()
        written = status == 0 and (tmp_path / "droplets.png").exists()
        return Result(status, Atlas.load("droplets.png").cells if written else None, out, errors.splitlines())

    return run
