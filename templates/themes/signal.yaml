# A ship's manual in full colour: chapters on solid bands, tabs down the edge, solid table heads and tinted boxes.
extends: plain
fonts:
  body:
    regular: IBMPlexSansCondensed_400Regular.ttf
    bold: IBMPlexSansCondensed_600SemiBold.ttf
    italic: IBMPlexSansCondensed_400Regular_Italic.ttf
    bold_italic: IBMPlexSansCondensed_600SemiBold_Italic.ttf
  table:
    regular: IBMPlexSansCondensed_400Regular.ttf
    bold: IBMPlexSansCondensed_600SemiBold.ttf
    italic: IBMPlexSansCondensed_400Regular_Italic.ttf
    bold_italic: IBMPlexSansCondensed_600SemiBold_Italic.ttf
  display: ChakraPetch_700Bold.ttf
  label: ChakraPetch_700Bold.ttf
  number: ChakraPetch_700Bold.ttf
sizes:
  normal: 10
  smallest: 9
  largest: 11
  title: 3.8
  chapter: 1.6
  section: 1.2
accent: "#0b4a5c"
second: "#c8480e"
large_page_margins: {top: 15, bottom: 11.5, inner: 13, outer: 18}
running_titles: foot
openers: {size: 2, depth: 0.11, number: beside, bleed: yes}
contents: {numbers: end, leader: line}
paragraphs: space
tables: full
corners: cut
cover: {design: poster}
styles:
  title: {capitals: all, tracking: 0.03}
  part: {capitals: all, tracking: 0.04, fill: second, rule: none}
  chapter: {capitals: all, tracking: 0.04, fill: accent, rule: under, rule_weight: 3, rule_colour: second}
  section: {size: 1.05, capitals: all, tracking: 0.05, rule: beside, rule_weight: 1.2, rule_colour: second, space_before: 1.2}
  subsection: {font: body, bold: yes, colour: second, size: 1.16, space_before: 1}
  minor: {colour: accent, capitals: all, size: 0.88, space_before: 0.9}
  chapter_number: {colour: "#ffb238", size: 0.9}
  bullet: {colour: second}
  aside: {capitals: all, tracking: 0.06, fill: pale, frame: box, rule_weight: 0}
  example: {colour: second, fill: "#fdf1e2", rule_colour: second}
  rule: {capitals: all, tracking: 0.06, fill: "#fdf1e2", frame: box, rule_weight: 0, title_fill: second}
  panel: {capitals: all, tracking: 0.06, align: centre, fill: pale, frame: box, rule_weight: 0}
  read-aloud: {capitals: all, tracking: 0.06, fill: none, frame: rules, rule_weight: 1.6}
  secret: {capitals: all, tracking: 0.06}
  steps: {capitals: all, tracking: 0.06, ornament: hexagon}
  statblock: {capitals: all, tracking: 0.06, fill: pale, frame: box, rule_weight: 0, title_fill: accent}
  table: {rule_weight: 1}
  table_head: {fill: accent, rule_weight: 0}
  cell: {fill: pale, rule: none}
  running_foot: {colour: accent, size: 1, capitals: small, tracking: 0.06}
  contents: {rule_colour: "#f0c3a8"}
  contents_chapter: {colour: accent, size: 1, capitals: all, tracking: 0.04, fill: pale, space_before: 0.5, space_after: 0.15}
  contents_number: {font: number, bold: no, colour: second}
  folio: {fill: accent, ornament: hexagon, size: 0.85}
  tab: {fill: second}
  seal: {ornament: hexagon}
