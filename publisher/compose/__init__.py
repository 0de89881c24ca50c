"""Turns games and characters into document trees: it decides what goes in a book, on a sheet, or on a card."""
