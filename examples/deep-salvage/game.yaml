format: 2
title: "Deep Salvage"
extends: "ddd"

subtitle: Wrecks and bad air on a drowned world
credit: >
  A hack of D,D&D by **Emmy "Cavegirl" Allen**. The rules are hers; the water is ours.

values:
  base_breath: 4

theme:
  extends: plain
  accent: "#14555f"
  fonts:
    display: ZillaSlab_700Bold.ttf
  ornament: bars

book:
  cover: helmet.png
  pages: {a4: 6, letter: 6}
