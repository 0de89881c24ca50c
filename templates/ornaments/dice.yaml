# A classic rulebook: an even page with a running head, justified text, dice over the title, chapters between diamonds,
# striped tables and double-ruled boxes. Names are larger, to suit a narrow display face.
fonts:
  display: {regular: SourceSerif4-Bold.ttf, italic: SourceSerif4-BoldIt.ttf}
  number: SourceSerif4-Bold.ttf
  narrow:
    regular: Alegreya_400Regular.ttf
    bold: Alegreya_700Bold.ttf
    italic: Alegreya_400Regular_Italic.ttf
    bold_italic: Alegreya_700Bold_Italic.ttf
sizes: {normal: 10.5, chapter: 1.9, section: 1.25}
margin: 15
large_page_margins: {bottom: 10.3}
running_titles: head
openers: {size: 1.75, depth: 0, number: spelt}
contents: {numbers: end, leader: dots}
justify: yes
cover: {design: engraved}
styles:
  title: {align: centre, ornament: dice}
  subtitle: {italic: yes}
  part: {align: centre, rule: both, rule_weight: 1.6}
  chapter: {align: centre, rule: beside, rule_weight: 1.1, ornament: diamonds}
  section: {rule: beside, rule_weight: 0.5}
  subsection: {size: 1.26}
  minor: {font: body, colour: text, bold: yes, size: 1.02}
  chapter_label: {font: body, bold: yes, size: 1.2, tracking: 0.16}
  aside: {size: 0.92, fill: tint, frame: rules, rule_weight: 1.2}
  example: {rule_weight: 2, rule_colour: "#999999"}
  rule: {size: 0.92, align: centre, frame: double, rule_weight: 0.9}
  statblock: {size: 1, frame: double, rule_weight: 0.7}
  read-aloud: {size: 0.92, fill: none, rule_weight: 0.6}
  secret: {size: 0.85}
  steps: {size: 1, ornament: hexagon}
  panel: {size: 0.95, align: centre, frame: double, rule_weight: 0.7}
  table: {rule_weight: 0.6}
  cell: {fill: tint, rule: none, rule_weight: 0.4}
  running_foot: {font: body, align: centre, size: 1.25, capitals: small, tracking: 0.14, rule_weight: 0.4}
  contents_chapter: {size: 1.2, space_before: 0.5}
  folio: {size: 1, align: centre, ornament: diamonds}
  name: {size: 1}
  seal: {ornament: hexagon}
  panel_title: {size: 1}
  introduction: {align: centre}
