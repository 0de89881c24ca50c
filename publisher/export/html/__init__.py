"""Writes the document tree as markup that is both HTML and XHTML, for web pages and for the EPUB.

`blocks.py` writes each kind of block, `sheets.py` each kind of panel, and `inline.py` each kind of inline node.
"""
