"""Reads a Word file into the blocks that Markdown is read into. Its text never passes through a Markdown parser."""
