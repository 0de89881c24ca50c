# White space, a very large title to the left, and one geometric figure in fine lines.
cover:
  art: [covers/stark/rings.svg, covers/stark/sphere.svg, covers/stark/rays.svg, covers/stark/arcs.svg, covers/stark/ridges.svg, covers/stark/twist.svg]
  motif: covers/stark/motif.svg
  title_size: 10
  title_height: 0.36
styles:
  cover: {font: label, colour: accent, rule_weight: 1.2}
