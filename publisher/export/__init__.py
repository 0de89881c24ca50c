"""Readings of frames or of the document tree as files."""
