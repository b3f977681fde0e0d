"""A game in progress, with no input or output of its own. Every front plays through this."""
