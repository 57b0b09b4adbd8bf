"""The physics of rain in the world, in numpy alone. Metres and seconds, y is up, and a rate is in mm/h.

Vectors are arrays of shape (3, n), so that each axis is contiguous. An `xz` is (2, n): points on a map.
"""
