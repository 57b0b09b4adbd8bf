"""Draws the water, in the simulation's axes. Only world_pass.py and gl_objects.py call OpenGL."""
