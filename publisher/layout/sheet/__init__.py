"""Character sheets and decks of cards, which are both made of panels. Start at `setter`."""
