"""Runs the whole pipeline, from a game or a party to a finished file: composing, layout and export."""
