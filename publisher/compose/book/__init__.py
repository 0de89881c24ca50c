"""Turns a game's chapters, in YAML or Markdown, into the document tree of its book."""
