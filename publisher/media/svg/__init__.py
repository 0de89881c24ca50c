"""Reads an SVG file into a `Drawing`. Only what draws is read, so no script or link can reach a book."""
