"""From text to a typed tree, and from a tree back to English."""
