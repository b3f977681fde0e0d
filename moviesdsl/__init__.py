"""House rules for board games: a rules language, and the means to play and measure it."""

__version__ = "0.1.0"
