"""The formulas in a game's files, and the texts that have `{{ formulas }}` in them."""
