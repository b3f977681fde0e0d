"""The core form to plain Python: the reference that play, replay and `why` use. It is not tuned.

No text of the author's becomes code: names are reduced to ASCII letters between a prefix and a
number, texts are passed in as constants, and generated code has no built-ins of Python's.
"""
