"""A game and its variants to one set of symbols, each remembering the file of every version.

Settles what each line declares, replaces, extends or removes, and refuses stacks that clash.
Looks at no expression: that is the checker's job.
"""
