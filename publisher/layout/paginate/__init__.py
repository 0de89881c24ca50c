"""Breaks fragments into columns and pages, for books, sheets and packets alike. Start at `pagination`."""
