"""What a seat knows of a game, and positions that it could not tell from the real one.

All of it is worked out from the seat's history alone, so nothing unseen can shape a sample.
"""
