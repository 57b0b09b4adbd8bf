"""Programs, textures, buffers and the state guard. Nothing here knows about rain."""
