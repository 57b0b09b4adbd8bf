"""The offline half of lensrain: mask, then surface, then refraction, then atlas."""
