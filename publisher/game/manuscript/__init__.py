"""Reads the Markdown files of a book, and a folder of Markdown as a game that is only a book."""
