# The lid of an old boxed set: a plaited border, a centred title and an engraving.
cover:
  art: [covers/engraved/die.svg, covers/engraved/tower.svg, covers/engraved/map.svg]
  motif: covers/engraved/motif.svg
  border: covers/engraved/border.svg
  title_size: 9
  title_height: 0.3
styles:
  cover: {font: display, colour: accent, align: centre, rule_weight: 2}
