# The theme that the others differ from. A game's `theme:` can override any key here.
fonts:
  body:
    regular: SourceSerif4-Regular.ttf
    bold: SourceSerif4-Bold.ttf
    italic: SourceSerif4-It.ttf
    bold_italic: SourceSerif4-BoldIt.ttf
  display: {regular: SourceSerif4-Bold.ttf, italic: SourceSerif4-BoldIt.ttf}
  label: {regular: SourceSans3-Bold.ttf, italic: SourceSans3-BoldIt.ttf}
  number: {regular: SourceSerif4-Bold.ttf}
  fallback: []
sizes:
  smallest: 9.5
  normal: 10.5
  largest: 11.5
  sheet: 9.5
  title: 3.6
  chapter: 2
  section: 1.25
accent: "#000000"
columns: 2
margin: 15
justify: yes
ornament: plain
corners: round
wide_chapters: yes
