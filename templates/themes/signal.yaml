# A ship's technical manual: squared capitals on tinted bands, a narrow sans, and tables ruled like a ledger.
extends: plain
fonts:
  body:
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
  section: 1.05
accent: "#0b4a5c"
justify: no
paragraphs: space
tables: full
corners: cut
cover: {design: poster}
styles:
  title: {align: left, capitals: all, tracking: 0.03}
  subtitle: {italic: no}
  part: {align: left, capitals: all, tracking: 0.08}
  chapter: {capitals: all, tracking: 0.08, fill: "#dbe8ec", rule: under, rule_weight: 2}
  section: {capitals: all, tracking: 0.06, rule: beside, rule_weight: 0.6}
  aside: {capitals: all, tracking: 0.06, fill: "#eef4f6", frame: box, rule_weight: 0.6}
  example: {rule_colour: accent}
  rule: {align: left, capitals: all, tracking: 0.06, frame: box, rule_weight: 1.8}
  panel: {capitals: all, tracking: 0.06}
  steps: {capitals: all, tracking: 0.06, ornament: hexagon}
  statblock: {capitals: all, tracking: 0.06, frame: box, rule_weight: 1}
  table: {frame: box, rule_weight: 0.8}
  table_head: {fill: "#dbe8ec", rule_weight: 0.8}
  cell: {fill: none, rule: both, rule_weight: 0.3}
  seal: {ornament: hexagon}
