format: 2
title: Minidnd
subtitle: Three stats, one hit die and a few coppers
author: After The Stygian Seas
credit: An unofficial retelling of a game and its options from the blog **The Stygian Seas** (2019).
language: en-GB
theme: theme.yaml

levels: {lowest: 1, highest: 3, called: HD}

book:
  pages: {a4: 2, letter: 2}
  contents: compact
  covers: bound
  cover: art/cover.svg
  cover_colour: paper
  cover_description: Worn boots and three coins beside a notched sword, with a crow on its hilt, under a huge moon.
  blurb: |
    No classes, no levels and no armour list. You have three stats, one hit die, a bedroll and some rope, and the only
    way to get better at anything is nearly to die of it.

    A whole game, which you can learn while the kettle boils.

values:
  stat_dice: 3+2d6
  average_score: 10
  hit_die: d8
  weapon_die: d8
  purse_die: d6
  base_ac: 10
  most_hd: 3

options:
  - id: damage-types
    name: Damage types and first aid
    text: Every hurt is one of four types, and each type needs its own tools to treat.
  - id: exploding-dice
    name: Exploding dice
    text: >
      When the die of a check shows its highest face, count it as one less, roll again and add. This can happen again
      and again, which puts impossible targets just within reach. Damage and other dice never explode.
  - id: rituals
    name: Rituals
    text: >
      Magic is slow, messy and open to anyone. Check Savvy: the GM either names a target or rolls for
      whatever force or being you are bothering. A magic circle (100 cp) gives +1, and so does a sapient sacrifice;
      each of them works only once.
