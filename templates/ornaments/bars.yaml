# A zine: chapters reversed out of bars, heavy rules, tables in grids, boxes with solid heads, and the page's number in a
# block.
margin: 15
running_titles: foot
openers: {size: 1.9, depth: 0, number: beside}
contents: {numbers: end, leader: none}
cover: {design: zine}
styles:
  subtitle: {italic: yes}
  part: {fill: accent, capitals: all, rule: none}
  chapter: {fill: accent, capitals: all, tracking: 0.02, rule: none}
  section: {rule: over, rule_weight: 2.5, space_before: 1.3}
  subsection: {size: 1.22, space_before: 1.1}
  minor: {font: display, colour: text, capitals: all, tracking: 0.04, size: 0.95, space_before: 1}
  chapter_number: {size: 0.58}
  aside: {size: 0.8, frame: box, rule_weight: 1.2, title_fill: accent}
  rule: {size: 0.8, capitals: all, fill: tint, frame: box, rule_weight: 2, title_fill: accent}
  panel: {frame: box, rule_weight: 1.2, title_fill: accent}
  read-aloud: {size: 0.8, frame: bar, rule_weight: 4}
  secret: {size: 0.8, capitals: all, title_fill: none, frame: double, rule_weight: 1.6}
  handout: {colour: text, rule_weight: 1.4}
  steps: {ornament: square}
  statblock: {frame: box, rule_weight: 1.2, title_fill: accent}
  table: {frame: box, rule_weight: 1.2}
  table_title: {font: display, capitals: none, tracking: 0, size: 1.2}
  table_head: {font: display, capitals: none, tracking: 0, size: 1.25, fill: accent, rule_weight: 0}
  cell: {rule: both, rule_weight: 0.5, rule_colour: accent}
  running_foot: {font: display, colour: text, capitals: all, tracking: 0.04, fill: accent, rule_colour: accent}
  contents: {rule: under, rule_weight: 0.5, rule_colour: accent}
  contents_chapter: {size: 1, capitals: all, fill: accent, space_before: 0.5}
  folio: {size: 1, fill: accent}
  panel_title: {rule_weight: 2}
  example: {colour: text, frame: dashed, rule_weight: 0.8, rule_colour: accent}
