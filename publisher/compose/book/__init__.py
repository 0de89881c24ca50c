"""Decides what goes in a book."""
