# Stark and modern: an uneven page, ragged text, large sans headings and hairlines. The other themes differ from this
# one, and you may copy any of it into your own.
fonts:
  body:
    regular: SourceSerif4-Regular.ttf
    bold: SourceSerif4-Bold.ttf
    italic: SourceSerif4-It.ttf
    bold_italic: SourceSerif4-BoldIt.ttf
  narrow:
    regular: SourceSans3-Regular.ttf
    bold: SourceSans3-Bold.ttf
    italic: SourceSans3-It.ttf
    bold_italic: SourceSans3-BoldIt.ttf
  table:
    regular: ArchivoNarrow_400Regular.ttf
    bold: ArchivoNarrow_700Bold.ttf
    italic: ArchivoNarrow_400Regular_Italic.ttf
    bold_italic: ArchivoNarrow_700Bold_Italic.ttf
  display: {regular: InterTight_700Bold.ttf, italic: SourceSans3-BoldIt.ttf}
  label: {regular: SourceSans3-Bold.ttf, italic: SourceSans3-BoldIt.ttf}
  number: {regular: InterTight_700Bold.ttf}
  code: {regular: SourceCodePro-Regular.ttf}
  fallback: []
sizes:
  smallest: 9.5
  normal: 10
  largest: 11.5
  sheet: 9.5
  title: 3.6
  chapter: 2.1
  section: 1.35
accent: "#000000"
columns: 2
margin: 15
large_page_margins: {top: 14, bottom: 12, inner: 12, outer: 24}
binding: 2
facing: yes
running_titles: side
openers: {size: 2, depth: 0.14, number: beside, bleed: no}
contents: {numbers: beside, leader: none}
justify: no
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
  title: {font: display, colour: accent, space_after: 0.7}
  subtitle: {}
  part: {font: display, colour: accent, size: 1.3, rule: over, rule_weight: 6, space_before: 2, space_after: 1.2}
  chapter: {font: display, colour: accent, rule: over, rule_weight: 1.5, space_before: 1.8, space_after: 0.5}
  section: {font: display, colour: accent, size: 1.12, space_before: 1, space_after: 0.2}
  subsection: {font: display, size: 1.16, space_before: 0.9, space_after: 0.1}
  chapter_number: {font: display, colour: accent, size: 1.4}
  chapter_label: {font: label, colour: accent, capitals: small, tracking: 0.12}
  minor: {font: label, colour: soft, capitals: small, tracking: 0.05, space_before: 0.8, space_after: 0.1}
  verbatim: {font: code, size: 0.85, space_before: 0.7, space_after: 0.7}
  footnote: {size: 0.82, space_before: 0.45, space_after: 0.7}
  bullet: {bold: yes, colour: accent}
  aside: {font: display, colour: accent, size: 0.78, frame: bar, rule_weight: 0.6, space_before: 0.7, space_after: 0.7}
  example: {font: label, colour: soft, size: 0.72, capitals: small, tracking: 0.06, frame: bar, rule_weight: 3, rule_colour: "#cccccc", space_before: 0.7, space_after: 0.7}
  rule: {font: display, colour: accent, size: 0.78, frame: bar, rule_weight: 3, space_before: 0.7, space_after: 0.7}
  panel: {font: display, colour: accent, size: 0.85, frame: top, rule_weight: 1.2, space_before: 0.7, space_after: 0.7}
  steps: {font: display, colour: accent, size: 0.9, rule_weight: 0.8, space_before: 1, space_after: 0.7}
  statblock: {font: display, colour: accent, size: 0.85, frame: rules, rule_weight: 0.8, space_before: 0.7, space_after: 0.7}
  read-aloud: {font: display, colour: accent, size: 0.78, text_italic: yes, fill: tint, frame: box, rule_weight: 0, space_before: 0.7, space_after: 0.7}
  secret: {font: display, size: 0.7, title_fill: text, frame: box, rule_weight: 1.2, rule_colour: text, space_before: 0.7, space_after: 0.7}
  handout: {font: label, colour: soft, size: 0.72, capitals: small, tracking: 0.06, align: centre, frame: dashed, rule_weight: 0.8, rule_colour: text, padding: 1.2, space_before: 1, space_after: 1}
  table: {frame: rules, rule_weight: 0.4, space_before: 0.7, space_after: 0.7}
  picture: {space_before: 0.7, space_after: 0.7}
  table_title: {font: label, colour: accent, capitals: small, tracking: 0.06, space_after: 0.15}
  table_head: {font: label, capitals: small, tracking: 0.06, rule_weight: 0.6}
  cell: {figures: tabular, rule: under, rule_weight: 0.25, rule_colour: "#999999"}
  note: {figures: tabular, colour: soft}
  number: {font: number, figures: tabular}
  label: {font: label, capitals: small, tracking: 0.06}
  hint: {italic: yes, colour: soft, space_before: 0.25}
  running_foot: {font: label, colour: soft, size: 1.05, rule_colour: "#999999"}
  folio: {font: number, size: 0.9}
  tab: {}
  contents: {rule_colour: soft}
  contents_chapter: {font: display, size: 1.16, space_before: 0.7}
  contents_number: {bold: yes, figures: tabular}
  name: {font: display, size: 0.8}
  over_name: {font: label, colour: soft, capitals: small, tracking: 0.06}
  seal: {font: number, fill: tint}
  panel_title: {font: display, colour: accent, size: 0.85, rule_weight: 1.1}
  introduction: {italic: yes}
  foot: {colour: soft}
