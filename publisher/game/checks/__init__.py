"""Checks a loaded game for unknown names, steps that cannot work, and things that nothing uses."""
