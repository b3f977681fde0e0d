"""Judges the choices of a ruleset, and looks for loopholes and stalls."""
