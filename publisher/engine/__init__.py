"""Makes characters from a game's steps. It knows nothing of pages."""
