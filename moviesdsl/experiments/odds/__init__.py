"""`odds`: the chance of a condition, or the distribution of a number."""
