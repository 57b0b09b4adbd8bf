"""The part of the OpenGL pass that puts water on a vehicle's windows."""
