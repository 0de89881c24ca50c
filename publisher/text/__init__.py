"""Finds fonts, shapes text into glyphs, measures it and breaks it into lines."""
