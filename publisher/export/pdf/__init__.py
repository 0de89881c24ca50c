"""Writes laid-out frames as a tagged PDF. `writer.py` is where it starts."""
