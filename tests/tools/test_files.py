"""What every command writes appears whole, and spares what was there."""

import io
import os
import stat
import sys

import pytest

from lensrain import files


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.png"
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(28, "No space left"), ValueError), (KeyboardInterrupt, KeyboardInterrupt)],
)
def test_a_write_that_fails_halfway_leaves_only_the_old_file(old, failure, raised):
    with pytest.raises(raised), files.write_whole(old) as file:
        file.write(b"half")
        raise failure
    assert list(old.parent.iterdir()) == [old] and old.read_bytes() == b"old"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes, and a link takes a privilege")
def test_a_file_keeps_its_permissions_and_the_links_to_it(old):
    old.chmod(0o640)
    link = old.with_name("link.png")
    link.symlink_to(old)
    with files.write_whole(link) as file:
        file.write(b"new")
    assert link.is_symlink() and old.read_bytes() == b"new" and stat.S_IMODE(old.stat().st_mode) == 0o640


def test_a_read_only_file_is_refused(old, monkeypatch):
    old.chmod(0o444)
    # To root everything is writable, so answer as its owner would be answered.
    monkeypatch.setattr(os, "access", lambda path, _: bool(path.stat().st_mode & stat.S_IWUSR))
    with pytest.raises(ValueError, match=r"cannot write .*old\.png: it is read-only"):
        files.check_writable(old)


def test_the_draft_is_made_beside_the_file(old):
    """A rename from the temporary folder would fail across drives, and bring that folder's rights."""
    with files.write_whole(old):
        assert len(list(old.parent.iterdir())) == 2


def test_a_name_that_the_console_cannot_spell_is_printed_with_escapes(lensrain, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", console)
    assert lensrain("preview", "scene.png", "-o", "caf\u00e9.png").status == 0
    assert rb"caf\xe9.png" in console.buffer.getvalue()
