"""How finely a bike is modelled. A software renderer pays for each triangle, however small."""

from typing import NamedTuple


class Detail(NamedTuple):
    steps: float  # pieces of a curve between two of its points
    sides: int  # round a tube; rounder things have a multiple


FAR, MIDDLE, NEAR, CLOSE = Detail(0.5, 3), Detail(1, 4), Detail(2, 6), Detail(4, 14)
