# Fresh from the photocopier: a stacked title reversed out of bars, over a coarse halftone.
cover:
  art: [covers/zine/eye.svg, covers/zine/dice.svg, covers/zine/moon.svg]
  art_fit: crop
  motif: covers/zine/motif.svg
  title_lines: stacked
  title_height: 0.52
  bars: yes
styles:
  cover: {font: display, colour: accent, capitals: all, rule_weight: 6}
