"""The core form: a small typed language that a whole game is lowered to.

It knows no syntax and no back end. Every check and every charge of steps is written out in it, so
anything that runs it faithfully stops where any other would.
"""
