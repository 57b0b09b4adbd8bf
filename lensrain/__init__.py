"""Rain on the camera lens, for racing games."""
