"""Works out perfect play, keeps it, and plays it at a table."""
