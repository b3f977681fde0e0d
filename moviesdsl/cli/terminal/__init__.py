"""People at a game: the sitting that runs it, and the desk that talks to them."""
