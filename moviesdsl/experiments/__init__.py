"""What a rule does to a game: many games played quickly, and honest statistics about them."""
