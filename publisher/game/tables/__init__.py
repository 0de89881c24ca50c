"""Reads the tables of a game, whether they are written in YAML, typed in the book or saved from a spreadsheet."""
