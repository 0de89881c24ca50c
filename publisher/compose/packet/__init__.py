"""Composes what a convention packet adds to the sheets: lists of the characters, rules excerpts and name tents."""
