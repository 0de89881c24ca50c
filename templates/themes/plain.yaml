# A quiet, bookish look, and the theme that the others differ from. Copy any of it into your own.
fonts:
  body:
    regular: SourceSerif4-Regular.ttf
    bold: SourceSerif4-Bold.ttf
    italic: SourceSerif4-It.ttf
    bold_italic: SourceSerif4-BoldIt.ttf
  narrow:
    regular: Alegreya_400Regular.ttf
    bold: Alegreya_700Bold.ttf
    italic: Alegreya_400Regular_Italic.ttf
    bold_italic: Alegreya_700Bold_Italic.ttf
  display: {regular: SourceSerif4-Bold.ttf, italic: SourceSerif4-BoldIt.ttf}
  label: {regular: SourceSans3-Bold.ttf, italic: SourceSans3-BoldIt.ttf}
  number: {regular: SourceSerif4-Bold.ttf}
  code: {regular: SourceCodePro-Regular.ttf}
  fallback: []
sizes:
  smallest: 9.5
  normal: 10.5
  largest: 11.5
  sheet: 9.5
  title: 3.6
  chapter: 1.9
  section: 1.2
accent: "#000000"
columns: 2
margin: 15
binding: 2
facing: yes
justify: yes
paragraphs: indent
tables: natural
ornament: plain
corners: round
wide_chapters: yes
cover: {design: stark}
boxes: {}

# A chapter or a section asks for one of these with `page: dark`.
pages:
  dark: {paper: "#000000"}
  bare: {foot: no}

# How each kind of text looks. `ornament` lays one of templates/ornaments/ over these, and your own `styles` go over that.
# Spaces are in lines. Between two blocks the larger is used, but under a heading only its own.
styles:
  body: {}
  title: {font: display, colour: accent, align: centre, space_after: 0.7}
  subtitle: {italic: yes}
  part: {font: display, colour: accent, size: 1.4, align: centre, rule: both, rule_weight: 1.6, space_before: 2, space_after: 1.2}
  chapter: {font: display, colour: accent, rule: under, rule_weight: 1, space_before: 1.8, space_after: 0.5}
  section: {font: display, colour: accent, space_before: 1, space_after: 0.2}
  subsection: {bold: yes, size: 1.04, space_before: 0.8, space_after: 0.1}
  minor: {bold: yes, italic: yes, space_before: 0.7, space_after: 0.1}
  verbatim: {font: code, size: 0.85, space_before: 0.7, space_after: 0.7}
  footnote: {size: 0.82, space_before: 0.45, space_after: 0.7}
  bullet: {bold: yes, colour: accent}
  aside: {font: display, colour: accent, size: 0.92, fill: tint, frame: rules, rule_weight: 1.2, space_before: 0.7, space_after: 0.7}
  example: {font: label, colour: soft, size: 0.72, capitals: small, tracking: 0.06, frame: bar, rule_weight: 2, rule_colour: "#999999", space_before: 0.7, space_after: 0.7}
  rule: {font: display, colour: accent, size: 0.92, align: centre, frame: double, rule_weight: 0.9, space_before: 0.7, space_after: 0.7}
  panel: {font: display, colour: accent, align: centre, frame: box, rule_weight: 0.8, space_before: 0.7, space_after: 0.7}
  steps: {font: display, colour: accent, rule_weight: 0.8, ornament: circle, space_before: 1, space_after: 0.7}
  statblock: {font: display, colour: accent, frame: rules, rule_weight: 1.6, space_before: 0.7, space_after: 0.7}
  table: {frame: rules, rule_weight: 0.6, space_before: 0.7, space_after: 0.7}
  picture: {space_before: 0.7, space_after: 0.7}
  table_title: {font: label, colour: accent, capitals: small, tracking: 0.06, space_after: 0.15}
  table_head: {font: label, capitals: small, tracking: 0.06, rule_weight: 0.6}
  cell: {figures: tabular, fill: tint, rule_weight: 0.4, rule_colour: "#999999"}
  note: {figures: tabular, colour: soft}
  number: {font: number, figures: tabular}
  label: {font: label, capitals: small, tracking: 0.06}
  hint: {italic: yes, colour: soft, space_before: 0.25}
  running_foot: {font: label, colour: soft, capitals: small, tracking: 0.06, rule_weight: 0.4}
  folio: {font: number}
  name: {font: display, size: 0.85}
  over_name: {font: label, colour: soft, capitals: small, tracking: 0.06}
  seal: {font: number, fill: tint}
  panel_title: {font: display, colour: accent, size: 0.85, rule_weight: 1.1}
  introduction: {italic: yes}
  foot: {colour: soft}
