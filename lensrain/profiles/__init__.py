"""Profiles: one camera's rain as data, and the TOML files that hold it."""

from .fields import Outline, outline
from .profile import SPECS, Profile, load_cached, load_with_files
from .toml_file import STOCK, STOCK_FILES

__all__ = ["SPECS", "STOCK", "STOCK_FILES", "Outline", "Profile", "load_cached", "load_with_files", "outline"]
