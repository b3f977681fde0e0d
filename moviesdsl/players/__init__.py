"""Who sits in the seats. Each takes a question as put to its own seat, and gives a legal answer."""
