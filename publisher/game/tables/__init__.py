"""Reads the tables of a game, whether they are written in YAML, typed in the book or saved from a spreadsheet.

A table of cells goes through `parser`, which decides what is rolled and on what die, and `source_table` then writes it
as YAML nodes. `collect` merges those with the tables of YAML files, and `build` makes a `GameTable` of each.
"""
