format: 1
title: Night Mail
subtitle: One sack, one moor, and until dawn
credit: A small game written to test this program.
theme: {extends: plain, accent: "#1f3a68"}
levels: {lowest: 1, highest: 3, called: rank}

book:
  pages: 2
  example: {seed: moor}

values:
  array: [3, 2, 1, 0]
  stamina_dice: 3d6kh2
  wage_dice: 2d6
  pennies_a_pip: 5
  stamina_a_rank: 2
  target: 9
