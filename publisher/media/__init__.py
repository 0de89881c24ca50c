"""Reads pictures and fonts: rasters, SVG drawings and pages of PDFs."""
