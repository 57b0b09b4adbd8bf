"""Water on glass, in numpy alone.

Places and directions are complex numbers, x + iy, in frame heights from the top left, so y runs down. Time
is in seconds. A drop's volume is its radius cubed.
"""
