"""One game: its log, and its session at the table."""
