"""Writes finished files: a PDF from laid-out frames, and a web page or an EPUB from the document tree."""
