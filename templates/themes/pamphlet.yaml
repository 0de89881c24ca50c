# A cheap modern pamphlet: slab headings, a ragged sans and heavy square rules.
extends: plain
cover: {design: zine}
fonts:
  body:
    regular: SourceSans3-Regular.ttf
    bold: SourceSans3-Bold.ttf
    italic: SourceSans3-It.ttf
    bold_italic: SourceSans3-BoldIt.ttf
  display: ZillaSlab_700Bold.ttf
  number: SourceSans3-Bold.ttf
sizes:
  largest: 12
  sheet: 10.5
  title: 5.5
  chapter: 1.8
  section: 1.2
margin: 14
justify: no
paragraphs: space
ornament: bars
corners: square
wide_chapters: no
