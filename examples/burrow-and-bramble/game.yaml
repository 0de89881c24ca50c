format: 2
title: Burrow & Bramble
subtitle: Hedgehog pedlars, and all that they can carry
author: The publish project
levels: {lowest: 1, highest: 3, called: season}

values:
  stat_dice: d4+4
  pack_slots: 8
  starting_haws: 3d6

theme: plain

book:
  pages: {a4: 1, letter: 1}
