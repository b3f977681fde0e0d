"""Looks back on a game: the chances of winning, and the throws and decisions that moved them."""
