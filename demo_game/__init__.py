"""The demo: a wet race and a rain lab, built on lensrain's public names alone."""
