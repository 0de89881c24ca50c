"""Builds characters and things by running a game's steps, and rolls on its tables. It knows nothing of pages."""
