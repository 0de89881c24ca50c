# Solid colour to the edges, with flat geometric art over a title in capitals.
cover:
  art: [covers/poster/planet.svg, covers/poster/mast.svg, covers/poster/sun.svg, covers/poster/gate.svg]
  art_fit: bleed
  motif: covers/poster/motif.svg
  second_colour: "#f0562d"
  third_colour: "#ffb627"
  title_at: bottom
  title_size: 9
  title_height: 0.3
styles:
  cover: {font: display, colour: "#fff4dc", fill: accent, capitals: all, rule_weight: 2.5}
