"""Finished files: their formats, their default names, and saving them without losing an earlier file."""
