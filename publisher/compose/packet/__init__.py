"""Decides what a convention packet adds to the sheets."""
