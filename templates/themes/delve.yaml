# An old-school boxed set: half-blackletter headings, a calligraphic text, dice for ornament and corners cut off.
extends: plain
cover: {design: engraved}
fonts:
  body:
    regular: Alegreya_400Regular.ttf
    bold: Alegreya_700Bold.ttf
    italic: Alegreya_400Regular_Italic.ttf
    bold_italic: Alegreya_700Bold_Italic.ttf
  table:
    regular: ArchivoNarrow_400Regular.ttf
    bold: ArchivoNarrow_700Bold.ttf
    italic: ArchivoNarrow_400Regular_Italic.ttf
    bold_italic: ArchivoNarrow_700Bold_Italic.ttf
  display: Grenze_700Bold.ttf
sizes:
  normal: 10.6
  smallest: 9.5
  largest: 12
  sheet: 10
  title: 4.6
  chapter: 2.3
  section: 1.35
margin: 14
large_page_margins: {bottom: 10.3}
ornament: dice
corners: cut
