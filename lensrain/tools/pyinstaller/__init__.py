"""Tells PyInstaller, through the `pyinstaller40` entry point, where lensrain's hook is."""

from pathlib import Path


def hook_dirs() -> list[str]:
    return [str(Path(__file__).parent)]
