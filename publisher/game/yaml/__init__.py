"""Reads YAML with its line numbers, checks it against the model, and edits a file in place."""
