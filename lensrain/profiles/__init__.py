"""Profiles: one camera's rain as data, and the TOML files that hold it."""

from .fields import Outline, outline
from .profile import SPECS, Profile, load_with_files
from .toml_file import STOCK

__all__ = ["SPECS", "STOCK", "Outline", "Profile", "load_with_files", "outline"]
