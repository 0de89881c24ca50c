# Dice over the title, chapters between diamonds, and larger names to suit a narrow display face.
styles:
  title: {ornament: dice}
  chapter: {align: centre, rule: beside, rule_weight: 1.1, ornament: diamonds}
  section: {rule: under, rule_weight: 0.4}
  folio: {ornament: diamonds}
  name: {size: 1}
  seal: {ornament: hexagon}
  panel_title: {size: 1}
  introduction: {align: centre}
