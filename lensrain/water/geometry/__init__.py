"""The flat glass that the water sits on, and the grid of cells over it."""
