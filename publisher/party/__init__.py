"""Reads, edits and saves party files, and merges filled-in sheets into them."""
