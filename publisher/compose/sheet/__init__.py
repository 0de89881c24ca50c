"""Decides what goes on a character's sheet."""
