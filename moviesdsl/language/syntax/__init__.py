"""Text to tree. Holds all use of Lark.

Takes any text at all. Gives a tree of every line that could be read, and reports the others.
"""
