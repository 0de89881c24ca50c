# A dense zine: tight margins, as many columns as fit, a narrow sans, and slab headings out of black bars.
extends: plain
cover: {design: zine}
fonts:
  body:
    regular: SourceSans3-Regular.ttf
    bold: SourceSans3-Bold.ttf
    italic: SourceSans3-It.ttf
    bold_italic: SourceSans3-BoldIt.ttf
  narrow:
    regular: ArchivoNarrow_400Regular.ttf
    bold: ArchivoNarrow_700Bold.ttf
    italic: ArchivoNarrow_400Regular_Italic.ttf
    bold_italic: ArchivoNarrow_700Bold_Italic.ttf
  table:
    regular: ArchivoNarrow_400Regular.ttf
    bold: ArchivoNarrow_700Bold.ttf
    italic: ArchivoNarrow_400Regular_Italic.ttf
    bold_italic: ArchivoNarrow_700Bold_Italic.ttf
  display: ZillaSlab_700Bold.ttf
  number: SourceSans3-Bold.ttf
sizes:
  largest: 12
  sheet: 10.5
  title: 5.5
  chapter: 1.8
  section: 1.3
columns: 3
margin: 14
large_page_margins: {top: 10.3, bottom: 10.3, inner: 10.3, outer: 10.3}
paragraphs: space
ornament: bars
corners: square
wide_chapters: no
