"""Lays out a book: its blocks are cut into fragments, and those are paginated. Start at `setter`."""
