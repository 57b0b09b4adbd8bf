"""What `run` and `preview` share: a rain that follows saved files, and the screen that it is drawn on."""
