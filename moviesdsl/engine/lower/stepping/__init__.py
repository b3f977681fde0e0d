"""A game that stops at each question and throw, and all that runs on from such a stop."""
