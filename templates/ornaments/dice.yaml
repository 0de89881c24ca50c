# Dice over the title, chapters between diamonds, and larger names to suit a narrow display face.
cover: {design: engraved}
styles:
  title: {ornament: dice}
  chapter: {align: centre, rule: beside, rule_weight: 1.1, ornament: diamonds}
  section: {rule: beside, rule_weight: 0.5}
  steps: {ornament: hexagon}
  panel: {size: 0.95}
  folio: {ornament: diamonds}
  name: {size: 1}
  seal: {ornament: hexagon}
  panel_title: {size: 1}
  introduction: {align: centre}
