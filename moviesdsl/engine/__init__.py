"""From a typed tree to a game that runs."""
