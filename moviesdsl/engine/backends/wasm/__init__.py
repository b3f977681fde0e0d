"""The core form to WebAssembly, run by wasmtime: whole games, with no one watching.

It never says why a game failed. Wherever rules fail, or outgrow its 64-bit numbers or its memory,
it traps, and its caller plays that game in Python. So a game that it does finish is the game that
Python would have played.
"""
