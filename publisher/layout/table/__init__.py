"""Lays out tables, for books, sheets and packets alike."""
