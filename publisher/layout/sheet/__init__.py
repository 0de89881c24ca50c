"""Lays out character sheets and decks of cards, which are both made of panels. Start at `setter`, then `panels`."""
