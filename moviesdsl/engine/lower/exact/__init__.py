"""Lowers a game so that all of its positions can be listed, and writes what works on that list."""
