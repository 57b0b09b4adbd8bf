"""Wipers: the arm's geometry, what moves it, and what its blade does to the water."""
