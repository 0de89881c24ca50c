format: 2
title: The Last Ferry
subtitle: A game about getting the dead across before the tide turns
author: The publish project
levels: {lowest: 1, highest: 4, called: crossing}

values:
  tide_segments: 8
  spread: [2, 1, 0, -1]
  hurts: [Soaked, Shaken, Bleeding, Overboard]

theme:
  extends: plain
  accent: "#1f3f4f"
  corners: round
  sizes: {sheet: 11.5}

book:
  pages: {a4: 2, letter: 2}
