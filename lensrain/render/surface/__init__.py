"""The lens pass on a plain pygame Surface, in numpy. It imports pygame, so import it late."""

from .renderer import draw, prepare

__all__ = ["draw", "prepare"]
