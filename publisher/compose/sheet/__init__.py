"""Composes a character's sheet: fills in the panels of `sheet.yaml` to make a document tree."""
