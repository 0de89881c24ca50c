"""Reads a game's folder of YAML, Markdown and spreadsheets into a checked and immutable `Game`."""
