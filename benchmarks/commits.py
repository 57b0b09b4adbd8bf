"""Another commit's lensrain, to measure against in the same run."""

import importlib.util
import io
import subprocess
import sys
import tarfile
from pathlib import Path
from types import ModuleType

LAST_RELEASE = "3e486e4"


def checked_out(commit: str, folder: Path) -> ModuleType:
    """That commit's lensrain, imported under another name."""
    command = ["git", "archive", commit, "lensrain", "shaders"]
    archive = subprocess.run(command, cwd=Path(__file__).parent.parent, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        sys.exit(f"git cannot export {commit}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    spec = importlib.util.spec_from_file_location("other", folder / "lensrain" / "__init__.py")
    assert spec and spec.loader
    sys.modules[spec.name] = other = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(other)
    return other
