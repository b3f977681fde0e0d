"""A game as any back end offers it: its table, its questions, its chance and its faults.

Takes a Program and a Host that supplies answers. The same program, seed and answers always give
the same game, and whatever the rules do wrong comes out as a Mistake that names their line.
"""
