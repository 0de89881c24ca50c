"""Rulebooks and character sheets from one folder of YAML."""

__version__ = "0.1.0"
