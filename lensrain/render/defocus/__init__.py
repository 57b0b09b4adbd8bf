"""Blurring the atlas as an aperture does, for either renderer."""
