"""Reads a folder of YAML, with line numbers, into a checked and immutable `Game`."""
