# How the keys of a `statblock` fence print. They are those of Obsidian's Fantasy Statblocks plug-in.
# A key that is not here prints under its own name.

title: [name]
picture: [image]
# In an entry such as an action, these print with no label.
description: [desc, description, text]
# These print together, in italics, with no labels.
summary: [size, type, subtype, alignment]
# These only tell the plug-in how to draw the block.
settings: [layout, columns, columnWidth, columnHeight, forceColumns, dice, render, bestiary, export, statblock]
# These name a creature in the plug-in's own bestiary.
references: [monster, creature, extends]
# A number under these is a bonus, and prints with its sign.
signed: [modifier, saves, skillsaves]
# Heads for a plain list that has exactly as many values.
heads:
  stats: [STR, DEX, CON, INT, WIS, CHA]
labels:
  ac: AC
  ac_class: Armour
  hp: HP
  cr: CR
  modifier: Initiative
  skillsaves: Skills
