"""The small language of formulas in a game's files: its compiler, values, functions and `{{ }}` text templates."""
