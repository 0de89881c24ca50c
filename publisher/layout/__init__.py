"""Lays out the document tree as frames on pages.

The modules here serve `book`, `sheet` and `packet` alike: frames, paragraphs, shapes and paper. Lengths are in points.
"""
