"""A typed tree to Python functions, with a map from each line back to the rules.

No text of the author's becomes code: names are reduced to ASCII letters between a prefix and a
number, and texts are passed in as constants.
"""
