"""Works out how to play a ruleset, and writes that down as the lines of a strategy."""
