"""Finds the tables that a book's Markdown holds without any bars: its lists, and its like files and sections.

`sections` arranges the files as a tree. `lists` and `like_sections` make tables of its parts, and `finder` names them.
"""
