"""Typed text to answers and back, and what a seat can see. Changes nothing in a game."""
