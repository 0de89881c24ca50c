"""Dice: their notation, their rolls and their exact odds."""
