"""Glass in 3D: the game's panes and wipers, laid flat so that the water can run on them. No GL."""
