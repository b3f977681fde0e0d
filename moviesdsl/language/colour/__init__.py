"""Colour for rule files, worked out from the grammar: for editors, messages and pages."""
