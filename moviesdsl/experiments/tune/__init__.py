"""Finding the value of a setting that meets an aim."""
