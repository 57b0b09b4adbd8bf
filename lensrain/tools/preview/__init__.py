"""`lensrain preview`: rain over a screenshot, in a window or a file."""
