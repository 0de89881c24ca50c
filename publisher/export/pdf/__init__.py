"""Frames as a tagged PDF."""
