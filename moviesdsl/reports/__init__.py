"""Results and rules as documents, and the ways to draw a document."""
