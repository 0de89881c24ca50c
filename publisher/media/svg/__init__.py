"""Reads an SVG into a `Drawing`. Only what draws is looked at, so nothing else can come along."""
