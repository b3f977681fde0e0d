"""How a typed answer is refused."""


class Illegal(Exception):
    """The answer cannot be used. Its message says why, and what would do."""
