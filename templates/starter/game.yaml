# yaml-language-server: $schema=.schema/game.json
# Your game starts here. Change a few words, save, and run `publish book` to see them in print.
#
#   game.yaml       the title, the levels, the optional rules and the look (this file)
#   tables/         stats, classes, gear, names: the facts that the book and the characters share
#   character.yaml  how a character is rolled
#   sheet.yaml      what goes on a character sheet
#   book/           the rulebook, one file to a chapter
#   packet.yaml     the extra pages of `publish pregens --packet`
#
# A line that starts with # is a comment, and is ignored. Indent with spaces, never tabs.
# If something goes wrong, `publish check` tells you the line and the cure.

format: 2
title: $TITLE
subtitle: A small game about carrying the post through the dark
author: Your name here
credit: Written by **your name here**.

levels: {lowest: 1, highest: 3}

# Numbers with names. The book, the sheet and the dice all read them from here, so change them only here.
values:
  stat_dice: 2d6+4
  base_guard: 10
  starting_gear: 3
  lantern_hours: 6

# Optional rules. Put one in force with `publish pregens --option luck`.
options:
  - id: luck
    name: Luck
    text: >
      Start each journey with one point of luck for each level. Spend a point to roll any die again, even one of the
      GM's. The second roll stands.

# The look. Start from plain, delve or pamphlet, and change what you like.
theme:
  extends: plain
  accent: "#24466b"   # a colour needs its quotes
  ornament: dice      # dice, bars or plain
  corners: round      # round, cut or square

book:
  example: {seed: first post}   # another seed gives the book another example character
  # pages: 2                    # remove the first # to have the type sized to fit this many pages
