# yaml-language-server: $schema=.schema/game.json
# A hack holds only what differs from the game that it extends. Everything else comes from there.
#
# A line that starts with # is a comment, and is ignored. Every file here holds examples in comments.
# To try one, remove the first # and its space from each line. They use the ids of D,D&D: for another game, use its own.
# If something goes wrong, `publish check` tells you the line and the cure.

format: 2
title: $TITLE
extends: $PARENT

## Say who made it. Until you do, the book carries the other game's subtitle and credit.
# subtitle: Old rules for a new world
# author: Your name here

## Change a named number, or add one of your own.
# values:
#   stat_dice: 4d6kh3
#   starting_luck: 3

## Add an optional rule, for `--option slow-healing`.
# options:
#   - id: slow-healing
#     name: Slow healing
#     text: Wounds heal only in a proper bed.

## Change the look. The themes are plain, delve and pamphlet.
# theme:
#   extends: pamphlet
#   accent: "#7a1f1f"
