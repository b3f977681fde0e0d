"""`solve`: who wins with perfect play, and how."""
