"""Linked symbols to a typed tree.

Each file is checked against only itself and what it extends, so nothing stacked on top can change
what it means. In a tree with no errors, every name is resolved and no operation can meet the wrong
kind of thing; the tree says nothing about Python.
"""
