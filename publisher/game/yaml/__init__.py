"""Reads YAML with its line numbers, checks it against the model, and edits it without disturbing the rest."""
