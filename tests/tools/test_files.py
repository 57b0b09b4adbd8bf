"""What every command writes appears whole, and spares what was there."""

import io
import os
import stat
import sys

import pytest
from PIL import Image

from lensrain import files
from lensrain.tools import outputs
from lensrain.tools.live.watching import Watch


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


def test_a_save_is_told_once_when_it_is_over_even_if_it_keeps_the_date_and_size(old):
    watch, status = Watch([old]), old.stat()
    assert not watch.changed([old])
    with files.write_whole(old) as file:
        file.write(b"new")
    os.utime(old, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert [watch.changed([old]) for _ in range(4)] == [False, True, False, False]


@pytest.mark.parametrize(("name", "kind"), [("a.JPG", "JPEG"), ("a.bmp", "BMP"), ("a.webp", "WEBP")])
def test_a_still_has_the_format_that_its_name_says(tmp_path, name, kind):
    outputs.check(tmp_path / name, outputs.STILLS)
    outputs.save_still(tmp_path / name, Image.new("RGB", (8, 8)))
    with Image.open(tmp_path / name) as still:
        assert still.format == kind
