# Half-blackletter headings, dice for ornament and frames with their corners cut off.
extends: plain
fonts:
  display: Grenze_700Bold.ttf
sizes:
  title: 4.8
  chapter: 2.5
  section: 1.45
ornament: dice
corners: cut
