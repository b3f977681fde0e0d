"""A file for each command, whose `run` takes the options. `main.py` lists them."""
