"""Finished files: what they are called, which existing ones may be replaced, and how they are written."""
