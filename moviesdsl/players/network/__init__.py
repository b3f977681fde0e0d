"""A value network for any rules: what it takes in, how it learns by self-play, and how it plays."""
