"""Drawing the water: with OpenGL, or on a plain pygame Surface."""
