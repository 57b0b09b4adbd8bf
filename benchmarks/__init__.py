"""Speed and endurance, measured as ratios within one run."""
