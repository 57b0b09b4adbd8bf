"""Every mesh and picture of the race, made by code. No GL."""
