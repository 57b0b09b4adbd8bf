"""Drawing the race."""
