"""Reads other programs' PDFs: one page to print as a picture, or the fields of a form."""
