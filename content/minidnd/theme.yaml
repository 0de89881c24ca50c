extends: pamphlet
columns: 2
margin: 14
contents: {leader: dots}
# Grey where the theme has solid black, to spare a home printer's ink.
styles:
  chapter: {fill: tint, colour: accent, rule: over, rule_weight: 3}
  section: {rule: none, space_before: 1}
  statblock: {title_fill: tint}
  table_head: {fill: tint, colour: text, rule_weight: 0.8}
  cell: {rule: under, rule_colour: "#999999"}
  contents: {rule: none, rule_colour: soft}
  running_foot: {fill: none, rule_weight: 2}
  folio: {fill: none, colour: text}
