"""`lensrain run`: rain on a pygame game that knows nothing of it."""
