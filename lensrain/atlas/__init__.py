"""The baked atlas of drop shapes. Its format is read and written only here."""

from .format import CHUNK, MIN_CELL, STOCK_PATH, Atlas, check_room, decode, encode

__all__ = ["CHUNK", "MIN_CELL", "STOCK_PATH", "Atlas", "check_room", "decode", "encode"]
