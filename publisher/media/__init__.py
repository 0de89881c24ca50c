"""Finds the pictures and fonts that a game names, and reads pictures: rasters, SVG drawings and pages of PDFs."""
