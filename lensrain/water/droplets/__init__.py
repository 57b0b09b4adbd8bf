"""The life of a drop: it lands, runs, leaves a rivulet, merges and dries."""
