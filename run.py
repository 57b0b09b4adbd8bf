"""Set up a fresh clone and run it. This file uses the standard library only.

python run.py [OPTION ...]         the demo
python run.py test [OPTION ...]    the tests
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST_PYTHON = (3, 11)


def set_up(extras: str) -> None:
    """Make .venv and install into it, unless that was done for this setup.cfg."""
    stamp = ENVIRONMENT / f"installed-{extras}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "setup.cfg").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. This happens once.", flush=True)
    has_pip = PYTHON.exists() and any(PYTHON.parent.glob("pip*"))
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
        sys.exit(f"run.py: cannot make {ENVIRONMENT}. On Debian or Ubuntu: apt install python3-venv")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extras}]"], cwd=ROOT):
        sys.exit("run.py: pip could not install the dependencies; its reason is above")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < LEAST_PYTHON:
        sys.exit("run.py: lensrain needs Python {}.{} or later".format(*LEAST_PYTHON))
    if arguments[:1] == ["test"]:
        set_up("demo,dev")
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=auto", *arguments[1:]], cwd=ROOT)
    set_up("demo")
    return subprocess.call([PYTHON.with_stem("lensrain-demo"), *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
