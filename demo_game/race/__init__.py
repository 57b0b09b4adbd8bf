"""The race as a game: the circuit, the riders, the cameras. Only scene.py and readout.py draw."""
