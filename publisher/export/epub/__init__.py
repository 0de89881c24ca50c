"""Packs a book into an EPUB 3, using the same markup as its web page."""
