"""Checks of what a game passes in: numbers, matrices and units."""
