"""Decides what goes on cards and tiles."""
