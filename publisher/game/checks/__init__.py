"""Finds mistakes in a game that its model alone does not catch."""
