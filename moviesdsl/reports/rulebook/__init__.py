"""Rules explained to people: the rulebook in force, the names to change, a first variant."""
