"""The OpenGL pass. rain_pass.py runs its stages."""
