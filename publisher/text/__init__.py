"""Text: fonts, shaping, direction and line breaking."""
