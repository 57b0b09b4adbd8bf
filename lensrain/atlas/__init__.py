"""The baked atlas of drop shapes. Its format is read and written only here."""

from .format import CHUNK, MIN_CELL, STOCK_PATH, Atlas, decode, encode, grid

__all__ = ["CHUNK", "MIN_CELL", "STOCK_PATH", "Atlas", "decode", "encode", "grid"]
