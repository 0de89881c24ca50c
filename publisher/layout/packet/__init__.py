"""Lays out the pages that a convention packet adds to the sheets: rosters, pick lists, rules and name tents."""
