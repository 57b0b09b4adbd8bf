"""From a picture that an artist saved to the shapes in it, with notes on whatever was a guess."""

from .loading import Mask, load

__all__ = ["Mask", "load"]
