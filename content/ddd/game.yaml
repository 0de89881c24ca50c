format: 2
title: Dice, Delves & Dangers
subtitle: Old-school rules for any world you care to drop them in
author: After Emmy “Cavegirl” Allen
credit: >
  An unofficial retelling of D,D&D by **Emmy “Cavegirl” Allen**, who would like you to hack it for a setting of your own.
  The game is hers; these words are not.
language: en-GB
theme: theme.yaml

levels: {lowest: 1, highest: 10}

book:
  pages: {a4: 6, letter: 6, booklet: 12}
  covers: bound
  cover: art/cover.svg
  cover_colour: paper
  cover_description: A lantern and fallen dice before a stone arch, where steps lead down to a pair of eyes in the dark.
  blurb: |
    You are nobody in particular, and the hole in the hill has money in it.

    Here are four classes, twelve spells and three kinds of roll: all that you need to go down there, and most of what
    you need to come back. A character takes five minutes to make, which is just as well.

    There is no setting. Bring your own, with a pencil, the usual dice and a friend to run the world.
  example: {seed: kettle}
  values: {level: L}

# Numbers that the steps, the sheet and the book all use.
values:
  stat_dice: 3d6
  invert_from: 21
  unarmoured_ac: 10
  skill_base: 1
  skill_cap: 6
  expert_start: 6
  expert_gain: 2
  survivor_start: 2
  survivor_every: 3
  caster_bonus: 1
  stance: 2
  aim_bonus: 4
  turn_minutes: 10
  round_seconds: 10
  multiclass_xp: 2

options:
  - id: multiclass
    name: Multiclassing
    text: >
      Take two different classes and advance in both with a single level. Wherever they differ in hit die, save, picks or
      capacity, use the better. You get every benefit of each; skill points add together. The bill: every XP
      total is doubled.
  - id: complex-saves
    name: Complex saves
    text: >
      Keep six saves, one for each stat. Work out each as usual, with that stat’s modifier in place of Con, and roll
      whichever suits the threat.
  - id: bleeding-out
    name: Bleeding out
    text: >
      At 0 flesh you fall unconscious and bleed. Death comes after as many rounds as your level plus your Con, and you
      always get at least one. Certain wounds start the count while you still have flesh; vampires are known for it.
  - id: horrible-wounds
    name: Horrible wounds
    text: >
      At 0 flesh, save. Fail and you die. Pass and you live, but the GM takes something for good, such as some fingers,
      a leg, an eye, your looks or part of your brain. If you use bleeding out as well, a failed save leaves you bleeding
      instead of dead.
  - id: switching-class
    name: Switching class
    text: >
      You may change class only when the story insists: your god has thrown you out, say, or you have signed something
      in blood. It costs one level, though you never drop below level 1. Your stats stay as they are, and your XP falls
      to the total for your new level.
