"""A typed tree to the core form. All of the language's meaning is written here, once.

Takes a checked ruleset and a version of the language. Gives a module whose every function passes
the verifier, with each check, each charge of steps and each look at a secret written out.
"""
