"""Draws a document as text, as a web page or as a picture. Nothing here knows any one report."""
