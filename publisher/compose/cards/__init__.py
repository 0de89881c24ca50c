"""Composes the cards and tiles of a game's decks."""
